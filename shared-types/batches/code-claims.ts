import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { Refusal } from '../commands/refusal.ts';
import { deleteRow } from '../commands/tombstones.ts';
import { findLive, mustGet, mustGetEvenDeleted, type CommandTransaction } from '../commands/transaction.ts';
import { rowId } from '../values/fields.ts';
import { batchCodeField, codeKeyOf, isCodeTaken, sharesItsCode } from './batch-code.ts';
import type { Batch } from './batch.ts';

export function codeIsTaken(batchCode: string): Refusal {
  return new Refusal('duplicate_code', `Batch code ${batchCode} already exists`, 'batchCode');
}

/** At sync a taken code may already be on labels, so both batches keep it and the bell offers a new one. */
export async function claimCode(tx: CommandTransaction, batch: Batch): Promise<void> {
  const { id, batchCode } = batch;
  if (await isCodeTaken(tx, batchCode)) {
    if (tx.phase === 'entry') throw codeIsTaken(batchCode);
    flagSharedCode(tx, batch);
  }
  tx.create('codeClaims', { id: tx.nextId(), codeKey: codeKeyOf(batchCode), batchId: id });
}

export function flagSharedCode(tx: CommandTransaction, { id, batchCode }: Batch): void {
  tx.flag({
    kind: 'duplicate-code',
    table: 'batches',
    rowId: id,
    message: `Two batches were given the code ${batchCode}. Customers are not shown “Product Verified” for a shared code: give this batch a new one.`,
  });
}

export const recodeBatch = defineCommand({
  name: 'batches.recode',
  title: 'Give a batch a new code',
  input: z.object({ id: rowId, batchCode: batchCodeField }),
  async run(tx, { id, batchCode }) {
    const batch = await mustGet(tx, 'batches', id);
    const oldCode = batch.batchCode;
    const wasShared = await sharesItsCode(tx, batch);
    const recoded = { ...batch, batchCode };
    tx.put('batches', recoded);
    await claimCode(tx, recoded);

    for (const item of await tx.findBy('inventoryItems', 'batchKey', codeKeyOf(oldCode))) {
      const follows = item.bookedForBatchId === null ? !wasShared : item.bookedForBatchId === id;
      if (follows)
        tx.put('inventoryItems', { ...item, batchNumber: batchCode, batchKey: codeKeyOf(batchCode) });
    }
    tx.flag({
      kind: 'relabel',
      table: 'batches',
      rowId: id,
      message: `Batch ${batchCode} used to be ${oldCode}. Relabel its vials: until you confirm that, ${oldCode} still answers for it too.`,
      fixes: [
        {
          label: 'The vials are relabelled',
          steps: [{ name: confirmRelabelling.name, input: { id, oldCode } }],
        },
      ],
    });
  },
});

export const confirmRelabelling = defineCommand({
  name: 'batches.confirmRelabelling',
  title: 'Confirm relabelling',
  input: z.object({ id: rowId, oldCode: batchCodeField }),
  async run(tx, { id, oldCode }) {
    // Also for a batch that was deleted meanwhile, or its item under the bell could never be settled.
    const batch = await mustGetEvenDeleted(tx, 'batches', id);
    if (codeKeyOf(batch.batchCode) === codeKeyOf(oldCode))
      throw new Refusal('invalid', `Give batch ${oldCode} a new code first`);
    for (const claim of await findLive(tx, 'codeClaims', 'codeKey', codeKeyOf(oldCode))) {
      if (claim.batchId === id) deleteRow(tx, 'codeClaims', claim);
    }
  },
});
