import { Refusal } from '../commands/refusal.ts';
import type { CommandTransaction } from '../commands/transaction.ts';
import { readSettings } from '../settings/read-settings.ts';
import type { BatchStatus } from './batch-fields.ts';
import type { Batch } from './batch.ts';

/** The status that a batch may take, coming from `before`. The owner can require a COA before approval. */
export async function allowedStatus(
  tx: CommandTransaction,
  batch: Batch,
  before: BatchStatus,
): Promise<BatchStatus> {
  const { id, batchCode, status, coaFile } = batch;
  if (
    status !== 'approved' ||
    before === 'approved' ||
    coaFile !== null ||
    !(await readSettings(tx)).requireCoa
  )
    return status;
  if (tx.phase === 'entry')
    throw new Refusal('invalid', `Batch ${batchCode} needs a COA before it can be approved`, 'status');
  tx.flag({
    kind: 'needs-coa',
    table: 'batches',
    rowId: id,
    message: `Batch ${batchCode} was approved on a device, but it has no COA, which the shop now requires. It is still ${before}.`,
  });
  return before;
}
