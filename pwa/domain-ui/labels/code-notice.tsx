import type { ReactElement } from 'react';
import { useCatalogue, type BatchEntry } from '../../data/use-catalogue.ts';
import { useIsOwner } from '../../data/use-person.ts';
import { useTable } from '../../data/use-table.ts';
import { Notice } from '../../ui/notice.tsx';

/** Why a code may not be safe to print. A batch does not record whether its code was typed, so all are treated alike. */
export function CodeNotice({ entries }: { entries: BatchEntry[] }): ReactElement {
  const [claims, catalogue] = [useTable('codeClaims'), useCatalogue()];
  const isOwner = useIsOwner();
  const shared = entries.filter(
    ({ batch, isCodeShared }) => isCodeShared && catalogue?.carrying(batch.batchCode)[1],
  );
  const unsyncedClaims = claims?.rows.filter(({ id }) => claims.isUnsynced(id)) ?? [];
  const [unsynced, ...more] = entries.filter(
    (entry) =>
      !shared.includes(entry) &&
      unsyncedClaims.some(({ batchId, codeKey }) => batchId === entry.batch.id && codeKey === entry.codeKey),
  );
  return (
    <>
      {shared.map(({ batch: { id, batchCode } }) => (
        <Notice key={id} intent="error">
          Another batch also has the code {batchCode}, so its labels do not show “Product Verified”.{' '}
          {isOwner ? 'Settle this under the bell' : 'Ask an owner to settle this'} before you print.
        </Notice>
      ))}
      {unsynced && (
        <Notice intent="warning">
          {more.length === 0
            ? `The code ${unsynced.batch.batchCode} has not synced, so its labels will not verify yet. If it is`
            : `${more.length + 1} codes have not synced, so their labels will not verify yet. If one is`}{' '}
          a custom code, sync before you print: another device may have used it too.
        </Notice>
      )}
    </>
  );
}
