import { useMemo } from 'react';
import { subjectOf } from '#shared-types/commands/command.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { isInForce, newestFirst, type Recall } from '#shared-types/recalls/recall.ts';
import { recipientsOf, type Recipient } from '#shared-types/recalls/recipients.ts';
import { useLocalState } from '../../data/tablet-context.ts';
import { useLastLoaded } from '../../data/use-last-loaded.ts';
import { NOTHING_YET, useTable, useTablePart } from '../../data/use-table.ts';

export interface RecallState {
  /** Newest first. Two tablets can each recall one batch. */
  inForce: Recall[];
  /** Whether the server has one of them. */
  isPublic: boolean;
  isEditUnsynced: boolean;
  isWithdrawalUnsynced: boolean;
  hasUnsynced: boolean;
}

export function useRecallState(batchId: string): RecallState {
  const recalls = useTable('recalls');
  const { outbox } = useLocalState();
  return useMemo(() => {
    const ofBatch = recalls?.rows.filter((recall) => recall.batchId === batchId) ?? [];
    const unsynced = ofBatch.filter(({ id }) => recalls?.isUnsynced(id));
    const inForce = ofBatch.filter(isInForce).sort(newestFirst);
    const isNew = (recall: Recall): boolean =>
      unsynced.includes(recall) &&
      outbox.some(({ envelope }) => envelope.name === recallBatch.name && subjectOf(envelope) === recall.id);
    return {
      inForce,
      isPublic: !inForce.every(isNew),
      isEditUnsynced: inForce.some((recall) => unsynced.includes(recall) && !isNew(recall)),
      isWithdrawalUnsynced: !unsynced.every(isInForce),
      hasUnsynced: unsynced.length > 0,
    };
  }, [recalls, outbox, batchId]);
}

/** Undefined while the orders load. It reads only this batch's, so it is as quick in a large shop as in a small one. */
export function useRecipients(batchId: string, inForce: Recall[]): Recipient[] | undefined {
  const contacts = useTable('recallContacts');
  const marks = useMemo(
    () => contacts?.rows.filter(({ recallId }) => inForce.some(({ id }) => id === recallId)),
    [contacts, inForce],
  );
  const packedFromIt = useMemo(() => ({ batchId: [batchId] }), [batchId]);
  const allocations = useTablePart('allocations', packedFromIt)?.table;
  const ofBatch = useMemo(
    () => allocations?.rows.concat(allocations.tombstones).filter((each) => each.batchId === batchId),
    [allocations, batchId],
  );
  // A merged order leads on to another, which is wanted as soon as the first has loaded.
  const merged = useTablePart('orders', NOTHING_YET)?.table.tombstones;
  const wanted = useMemo(() => {
    if (!ofBatch || !marks || !merged) return undefined;
    const ids = [...ofBatch, ...marks].map(({ orderId }) => orderId);
    return { id: ids.concat(merged.flatMap(({ mergedInto }) => mergedInto ?? [])) };
  }, [ofBatch, marks, merged]);
  const orders = useTablePart('orders', wanted)?.table;
  const last = useLastLoaded(
    useMemo(
      () => ofBatch && marks && orders && { batchId, recipients: recipientsOf(ofBatch, marks, orders.get) },
      [batchId, ofBatch, marks, orders],
    ),
  );
  return last?.batchId === batchId ? last.recipients : undefined;
}
