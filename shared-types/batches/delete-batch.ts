import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { Refusal, UnknownRow } from '../commands/refusal.ts';
import { isLive } from '../commands/row-source.ts';
import { mustGet, type CommandStore } from '../commands/store.ts';
import { keepPeptideAlive } from '../peptides/commands.ts';
import { rowId } from '../values/fields.ts';
import { sharesItsCode } from './batch-code.ts';
import type { Batch } from './batch.ts';
import { flagSharedCode } from './code-claims.ts';

export const deleteBatch = defineCommand({
  name: 'batches.delete',
  title: 'Delete a batch',
  input: z.object({ id: rowId }),
  async run(store, { id }) {
    const batch = await mustGet(store, 'batches', id);
    if (!isLive(batch)) return;
    const refuse = (reason: string): Refusal =>
      new Refusal('in_use', `Batch ${batch.batchCode} cannot be deleted: ${reason}`);
    if (batch.packedQuantity > 0) throw refuse('it has been packed into orders');
    if ((await store.findBy('recalls', 'batchId', id)).length > 0) throw refuse('it has been recalled');
    store.put('batches', { ...batch, deletedAt: store.at });
  },
});

export const restoreBatch = defineCommand({
  name: 'batches.restore',
  title: 'Restore a batch',
  input: z.object({ id: rowId }),
  async run(store, { id }) {
    const batch = await store.get('batches', id);
    if (!batch) throw new UnknownRow('Batch');
    await bringBack(store, batch);
  },
});

/** For work that reached a deleted batch: its vials are out there, so their labels must go on answering. */
export async function getBatchAlive(store: CommandStore, id: string, because: string): Promise<Batch> {
  const batch = await mustGet(store, 'batches', id);
  if (isLive(batch)) return batch;
  const message = `Batch ${batch.batchCode} had been deleted. It is back, because ${because}.`;
  store.flag({ kind: 'restored', table: 'batches', rowId: id, message });
  return bringBack(store, batch);
}

async function bringBack(store: CommandStore, batch: Batch): Promise<Batch> {
  const restored = { ...batch, deletedAt: null };
  store.put('batches', restored);
  if (!isLive(batch) && (await sharesItsCode(store, batch))) flagSharedCode(store, batch);
  const peptide = await store.get('peptides', batch.peptideId);
  if (peptide) keepPeptideAlive(store, peptide);
  return restored;
}
