import type { Batch } from '../batches/batch.ts';
import { findLive, type CommandStore } from '../commands/store.ts';
import { productName, type Peptide } from '../peptides/peptide.ts';
import { counted } from '../values/words.ts';
import type { Packing } from './allocation.ts';
import { titleOf, vialsOf } from './line-text.ts';
import { isMatchFor, readMatcher } from './match-product.ts';
import { freeWaterLineIdOf } from './order-progress.ts';
import type { Order } from './order.ts';
import { calledOffAs } from './packing-status.ts';
import { mentionsWater } from './product-fit.ts';
import type { StoreLine } from './store-order.ts';

/** Checks vials that are going into an order against what the store says was ordered. */
export async function warnAboutStoreOrder(
  store: CommandStore,
  order: Order,
  batch: Batch,
  packing: Packing,
): Promise<void> {
  if (!order.store) return;
  const subject = { table: 'orders', rowId: order.id };
  const about = `Order ${order.orderNumber}: batch ${batch.batchCode}`;
  const line = order.store.lines.find(({ id }) => id === packing.lineId);
  const isFreeWater = packing.lineId === freeWaterLineIdOf(order.store);

  const calledOff = calledOffAs(order.store.status);
  if (calledOff) {
    const message = `Order ${order.orderNumber} was ${calledOff} in the store. It should not be sent.`;
    store.warn({ ...subject, kind: 'order-changed', message });
  } else if (packing.lineId !== null && !line && !isFreeWater) {
    const message = `${about} is for a line that the store has since removed.`;
    store.warn({ ...subject, kind: 'order-changed', topic: batch.id, message });
  }

  const peptide = await store.get('peptides', batch.peptideId);
  const mismatch = peptide && (await mismatchOf(store, peptide, packing, line, isFreeWater));
  if (mismatch) {
    const message = `${about} is ${productName(peptide)}, ${mismatch}.`;
    store.warn({ ...subject, kind: 'wrong-product', topic: `${batch.id}:${packing.lineId}`, message });
  }
  if (line) await flagDoublePacking(store, order, line, packing);
}

async function mismatchOf(
  store: CommandStore,
  peptide: Peptide,
  { isWrongProduct }: Packing,
  line: StoreLine | undefined,
  isFreeWater: boolean,
): Promise<string | undefined> {
  if (isFreeWater)
    return mentionsWater(peptide) || peptide.doseUnit === 'mL' ? undefined : 'not bacteriostatic water';
  if (!line) return isWrongProduct ? 'which is not on the order' : undefined;
  const match = await readMatcher(store, [line], [peptide.id]);
  return isWrongProduct || !isMatchFor(match(line), peptide.id)
    ? `but the line is “${titleOf(line)}”`
    : undefined;
}

/** Two devices that fill one line from different batches may have made two parcels. */
async function flagDoublePacking(
  store: CommandStore,
  order: Order,
  line: StoreLine,
  { batchId, quantity }: Packing,
): Promise<void> {
  const fromOtherBatches = (await findLive(store, 'allocations', 'orderId', order.id))
    .filter((each) => each.lineId === line.id && each.batchId !== batchId)
    .reduce((sum, each) => sum + each.quantity, 0);
  const hasCrossed = store.asSeen(`others:${batchId}:${line.id}`, fromOtherBatches) !== fromOtherBatches;
  const [packed, needed] = [fromOtherBatches + quantity, vialsOf(line)];
  if (!hasCrossed || packed <= needed) return;
  store.flag({
    kind: 'conflict',
    table: 'orders',
    rowId: order.id,
    topic: `line:${line.id}`,
    message: `Order ${order.orderNumber}: two devices packed “${titleOf(line)}” from different batches, ${counted(packed, 'vial')} in all for a line of ${needed}. Check the parcel.`,
  });
}
