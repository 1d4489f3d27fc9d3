import type { ReactNode } from 'react';
import { Link, useMatch } from 'react-router-dom';
import { isLocalUrl } from '#shared-types/batches/verify-url.ts';
import { usePublicUrl } from '../data/use-settings.ts';
import { Notice } from '../ui/notice.tsx';

/** Goes wherever a QR code is made, because a printed address cannot be taken back. */
export function PublicUrlNotice(): ReactNode {
  const { url, isConfigured } = usePublicUrl();
  const isInSettings = useMatch('/settings') !== null;
  if (!isConfigured) {
    return (
      <Notice intent="warning">
        No public URL is set, so QR codes point to {url}. Set the permanent address{' '}
        {isInSettings ? 'above' : <Link to="/settings">in Settings</Link>} before you print.
      </Notice>
    );
  }
  return (
    isLocalUrl(url) && (
      <Notice intent="warning">The public URL, {url}, is a local address. Customers cannot open it.</Notice>
    )
  );
}
