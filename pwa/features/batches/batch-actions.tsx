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
import { verifyPath } from '#shared-types/batches/verify-url.ts';
import { OwnerOnly } from '../../domain-ui/owner-only.tsx';
import { useCopyLink } from '../../domain-ui/use-copy-link.ts';
import { IconButton, MoreMenu, NEW_TAB } from '../../ui/actions.tsx';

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
      <OwnerOnly>
        <IconButton label="Edit" icon={<EditRegular />} onClick={() => onOpen('edit')} />
      </OwnerOnly>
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
        <OwnerOnly>
          <MenuDivider />
          <MenuItem icon={<DeleteRegular />} onClick={() => onOpen('delete')}>
            Delete
          </MenuItem>
        </OwnerOnly>
      </MoreMenu>
    </span>
  );
}

function CopyUrlItem({ batch }: { batch: Batch }): ReactElement {
  const copyLink = useCopyLink();
  return (
    <MenuItem
      icon={<CopyRegular />}
      onClick={() => copyLink(verifyPath(batch.batchCode), 'Verification URL copied to clipboard')}
    >
      Copy verification URL
    </MenuItem>
  );
}
