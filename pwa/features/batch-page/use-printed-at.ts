import { useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { useTablet } from '../../data/tablet-context.ts';

/**
 * When printing last began, by a button or by the browser's own command. What depends on it is drawn before the pages
 * are laid out. It is not cleared afterwards, since a tablet's preview lays them out again after `afterprint`.
 */
export function usePrintedAt(): string | undefined {
  const tablet = useTablet();
  const [printedAt, setPrintedAt] = useState<string>();
  useEffect(() => {
    const begin = (): void => flushSync(() => setPrintedAt(tablet.now().toISOString()));
    addEventListener('beforeprint', begin);
    return () => removeEventListener('beforeprint', begin);
  }, [tablet]);
  return printedAt;
}
