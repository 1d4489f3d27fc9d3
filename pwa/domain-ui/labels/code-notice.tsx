import { useCallback, type ReactNode } from 'react';
import { batchesWithCode, codeKeyOf } from '#shared-types/batches/batch-code.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { useLookup } from '../../data/use-lookup.ts';
import { useTable } from '../../data/use-table.ts';
import { Notice } from '../../ui/notice.tsx';

/** Why a code may not be safe to print. A batch does not record whether its code was typed, so all are treated alike. */
export function CodeNotice({ batch: { id, batchCode } }: { batch: Batch }): ReactNode {
  const claims = useTable('codeClaims');
  const sharers = useLookup(useCallback((rows: RowSource) => batchesWithCode(rows, batchCode), [batchCode]));
  if (sharers && sharers.length > 1) {
    return (
      <Notice intent="error">
        Another batch also has the code {batchCode}, so its labels do not show “Product Verified”. Settle this
        under the bell before you print.
      </Notice>
    );
  }
  const claim = claims?.rows.find((each) => each.batchId === id && each.codeKey === codeKeyOf(batchCode));
  return (
    claim &&
    claims?.isUnsynced(claim.id) && (
      <Notice intent="warning">
        The code {batchCode} has not synced, so its labels will not verify yet. If it is a custom code, sync
        before you print: another device may have used it too.
      </Notice>
    )
  );
}
