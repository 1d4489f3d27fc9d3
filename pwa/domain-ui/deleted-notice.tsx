import { Button } from '@fluentui/react-components';
import { useCallback, useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { restoreBatch } from '#shared-types/batches/delete-batch.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { restoreInventoryItem } from '#shared-types/inventory/commands.ts';
import { restorePeptide } from '#shared-types/peptides/commands.ts';
import { useTablet } from '../data/tablet-context.ts';
import { useLookup } from '../data/use-lookup.ts';
import { useIsOwner } from '../data/use-person.ts';
import { useSubmit } from '../ui/forms/use-submit.ts';
import { Notice } from '../ui/notice.tsx';

const RECORDS = {
  peptides: { noun: 'peptide', restore: restorePeptide },
  batches: { noun: 'batch', restore: restoreBatch },
  inventoryItems: { noun: 'inventory item', restore: restoreInventoryItem },
};

interface DeletedNoticeProps {
  table: keyof typeof RECORDS;
  id: string;
}

/** For an open form whose record is deleted on another device. The form stays, and saves once the record is back. */
export function DeletedNotice({ table, id }: DeletedNoticeProps): ReactNode {
  const ask = useCallback(
    async (rows: RowSource) => Boolean((await rows.get(table, id))?.deletedAt),
    [table, id],
  );
  return useLookup(ask) ? <Deleted table={table} id={id} /> : null;
}

function Deleted({ table, id }: DeletedNoticeProps): ReactElement {
  const tablet = useTablet();
  const isOwner = useIsOwner();
  const { noun, restore } = RECORDS[table];
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    box.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  const restoring = useSubmit({
    save: () => tablet.run(restore, { id }),
    success: `The ${noun} is back`,
    failure: `Failed to restore the ${noun}`,
  });
  return (
    <div ref={box} role="alert">
      <Notice
        intent="warning"
        actions={isOwner ? <Button onClick={() => restoring.submit()}>Restore</Button> : undefined}
      >
        This {noun} was deleted while this form was open. {isOwner ? 'Restore' : 'An owner must restore'} it
        to save what you have entered.
      </Notice>
    </div>
  );
}
