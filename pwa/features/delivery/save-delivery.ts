import { generateBatchCode } from '#shared-types/batches/batch-code.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { stepOf, type Step } from '#shared-types/commands/steps.ts';
import { editInventoryItem } from '#shared-types/inventory/commands.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import { newId } from '#shared-types/values/random.ts';
import type { Tablet } from '../../data/tablet-context.ts';
import type { ReceivedLine } from './delivery-values.ts';

/** A pending batch for each row, with its vials in stock on their shelf. */
export async function saveDelivery(tablet: Tablet, lines: ReceivedLine[], force: boolean): Promise<void> {
  const steps: Step[] = [];
  for (const { peptide, location, ...fields } of lines) {
    const [about, inventoryItemId] = [productName(peptide), newId()];
    const batchCode = await tablet.view.read((rows) => generateBatchCode(rows, peptide));
    steps.push(stepOf(createBatch, { ...fields, peptideId: peptide.id, batchCode, inventoryItemId }, about));
    const shelving = { id: inventoryItemId, changes: { location }, base: { location: '' } };
    if (location !== '') steps.push(stepOf(editInventoryItem, shelving, about));
  }
  await tablet.runAll(steps, { force });
}
