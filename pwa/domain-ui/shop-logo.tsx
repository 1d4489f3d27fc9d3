import type { ReactElement } from 'react';
import { useLocalFileUrl } from '../data/files.ts';
import { useSettings } from '../data/use-settings.ts';
import { LogoMark } from '../ui/logo-mark.tsx';

export function ShopLogo({ size }: { size: number }): ReactElement {
  const url = useLocalFileUrl(useSettings().logoFile);
  return url ? (
    <img src={url} alt="" height={size} style={{ maxWidth: size * 3, objectFit: 'contain' }} />
  ) : (
    <LogoMark size={size} />
  );
}
