import type { Order } from '#shared-types/orders/order.ts';
import { FREE_WATER_NAME, isReplacement } from '#shared-types/packing/allocation.ts';
import { isWater, isWrongFor } from '#shared-types/packing/order-problems.ts';
import { readParcel } from '#shared-types/packing/parcel.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import type { VerificationResult } from '#shared-types/public/verification-result.ts';
import { databaseSource } from '../data/rows.ts';
import { judgeCode } from './find-batch.ts';
import type { LookupContext } from './lookup-context.ts';
import { presentPublicBatch } from './present-batch.ts';

/**
 * The allow-list for an order: one result for each batch packed, in the order of the store's lines. A number can be
 * guessed, so without proof there are only the batches, each once and by its own name: a line's can tell a quantity.
 */
export async function presentOrder(
  context: LookupContext,
  order: Order,
  { isProven }: { isProven: boolean },
): Promise<VerificationResult[]> {
  const parcel = await readParcel(databaseSource(context.db), order);
  const { lines, extras, freeWaterLineId } = parcel.progress;
  // A vial is shown under its line's name only if it is that line's one product.
  const named = [
    ...extras
      .filter((part) => part.lineId !== freeWaterLineId && !isReplacement(part))
      .map((part) => ({ part, name: '' })),
    ...lines.flatMap((line) =>
      line.parts.map((part) => ({
        part,
        name: line.isInBundle || isWrongFor(line, part, parcel) ? '' : line.line.name,
      })),
    ),
    ...extras
      .filter(({ lineId }) => lineId === freeWaterLineId)
      .map((part) => {
        const peptide = parcel.batchOf(part.batchId)?.peptide;
        return { part, name: peptide && isWater(peptide) ? FREE_WATER_NAME : '' };
      }),
    ...extras.filter(isReplacement).map((part) => ({ part, name: '' })),
  ];

  const results: VerificationResult[] = [];
  for (const { part, name } of named) {
    const { id, batchId, quantity } = part;
    const batch = parcel.batchOf(batchId)?.batch;
    const judged = batch && (await judgeCode(context, batch.batchCode, batch));
    if (!judged) continue;
    const ofBatch: VerificationResult = {
      id: batchId,
      source: order.store ? 'woocommerce' : 'coa',
      orderNumber: order.orderNumber,
      orderDate: null,
      productName: productName(judged.peptide),
      quantity: null,
      customerFirstName: null,
      notes: null,
      batch: presentPublicBatch(judged),
    };
    if (!isProven) {
      if (!results.some((other) => other.id === batchId)) results.push(ofBatch);
      continue;
    }
    results.push({
      ...ofBatch,
      // An entry by hand can be shared over several lines.
      id: results.some((other) => other.id === id) ? `${id}:${results.length}` : id,
      orderDate: order.orderDate,
      productName: (name || ofBatch.productName) + (isReplacement(part) ? ' (replacement)' : ''),
      quantity,
      customerFirstName: firstNameOf(order) || null,
      notes: order.notes || null,
    });
  }
  return results;
}

function firstNameOf({ store, customerName }: Order): string | undefined {
  return store?.billing.firstName || customerName.split(/\s/)[0];
}
