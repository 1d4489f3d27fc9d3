import type { ReactNode } from 'react';
import { isLocalUrl } from '#shared-types/batches/verify-url.ts';
import { usePublicUrl } from '../data/use-settings.ts';
import { Notice } from '../ui/notice.tsx';

/** Goes wherever a QR code is made, because a printed address cannot be taken back. */
export function PublicUrlNotice(): ReactNode {
  const url = usePublicUrl();
  return (
    url !== '' &&
    isLocalUrl(url) && (
      <Notice intent="warning">The public URL, {url}, is a local address. Customers cannot open it.</Notice>
    )
  );
}
