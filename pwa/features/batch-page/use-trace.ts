import { useMemo } from 'react';
import { subjectOf } from '#shared-types/commands/command.ts';
import { recallBatch } from '#shared-types/recalls/commands.ts';
import { isInForce, newestFirst, type Recall } from '#shared-types/recalls/recall.ts';
import { recipientsOf, type Recipient } from '#shared-types/recalls/recipients.ts';
import { useLocalState } from '../../data/tablet-context.ts';
import { useTable } from '../../data/use-table.ts';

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

/** Undefined while the orders load. */
export function useRecipients(batchId: string, inForce: Recall[]): Recipient[] | undefined {
  const [allocations, orders, contacts] = [
    useTable('allocations'),
    useTable('orders'),
    useTable('recallContacts'),
  ];
  const ofBatch = useMemo(
    () => allocations?.rows.concat(allocations.tombstones).filter((each) => each.batchId === batchId),
    [allocations, batchId],
  );
  return useMemo(() => {
    if (!ofBatch || !orders || !contacts) return undefined;
    const marks = contacts.rows.filter(({ recallId }) => inForce.some(({ id }) => id === recallId));
    return recipientsOf(ofBatch, marks, orders.get);
  }, [ofBatch, orders, contacts, inForce]);
}
