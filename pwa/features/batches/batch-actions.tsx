import { MenuDivider, MenuItem, MenuItemLink } from '@fluentui/react-components';
import {
  CopyRegular,
  DeleteRegular,
  EditRegular,
  EyeRegular,
  OpenRegular,
  PrintRegular,
  QrCodeRegular,
} from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { Batch } from '#shared-types/batches/batch.ts';
import { verifyPath, verifyUrl } from '#shared-types/batches/verify-url.ts';
import { useWithPublicUrl } from '../../domain-ui/public-url-question.tsx';
import { IconButton, MoreMenu, NEW_TAB } from '../../ui/actions.tsx';
import { copyText } from '../../ui/copy-text.ts';
import { useToasts } from '../../ui/toasts.tsx';

export type BatchDialog = 'edit' | 'qr' | 'labels' | 'delete';

export function BatchActions({
  batch,
  onOpen,
}: {
  batch: Batch;
  onOpen(dialog: BatchDialog): void;
}): ReactElement {
  return (
    <span style={{ whiteSpace: 'nowrap' }}>
      <IconButton label="Edit" icon={<EditRegular />} onClick={() => onOpen('edit')} />
      <IconButton label="Show QR code" icon={<QrCodeRegular />} onClick={() => onOpen('qr')} />
      <MoreMenu label={`More actions for ${batch.batchCode}`}>
        <MenuItem icon={<PrintRegular />} onClick={() => onOpen('labels')}>
          Print labels
        </MenuItem>
        <MenuItemLink icon={<EyeRegular />} href={verifyPath(batch.batchCode)} {...NEW_TAB}>
          Preview verification page
        </MenuItemLink>
        {batch.labWebsiteUrl && (
          <MenuItemLink
            icon={<OpenRegular />}
            href={batch.labWebsiteUrl}
            title="VIEW COA ON LAB SITE"
            {...NEW_TAB}
          >
            VIEW COA ON LAB SITE
          </MenuItemLink>
        )}
        <CopyUrlItem batch={batch} />
        <MenuDivider />
        <MenuItem icon={<DeleteRegular />} onClick={() => onOpen('delete')}>
          Delete
        </MenuItem>
      </MoreMenu>
    </span>
  );
}

function CopyUrlItem({ batch }: { batch: Batch }): ReactElement {
  const [withPublicUrl, toasts] = [useWithPublicUrl(), useToasts()];
  async function copy(publicUrl: string): Promise<void> {
    try {
      await copyText(verifyUrl(publicUrl, batch.batchCode));
      toasts.success('Verification URL copied to clipboard');
    } catch {
      toasts.error('Failed to copy URL to clipboard');
    }
  }
  return (
    <MenuItem icon={<CopyRegular />} onClick={() => withPublicUrl((url) => void copy(url))}>
      Copy verification URL
    </MenuItem>
  );
}
