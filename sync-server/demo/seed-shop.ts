import type { Knex } from 'knex';
import { editOf } from '#shared-types/commands/edit.ts';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { editSettings } from '#shared-types/settings/commands.ts';
import { DEFAULT_SETTINGS, type SettingsFields } from '#shared-types/settings/settings.ts';
import { newId, newToken } from '#shared-types/values/random.ts';
import { prepareFile } from '../files/prepare-file.ts';
import type { RawOrder } from '../woocommerce/stand-in/raw-order.ts';
import { PRODUCTS, SHOP, type BatchPlan } from './catalogue.ts';
import { inventSales, type Sale } from './sales.ts';
import { seedBatch, type SeededBatch } from './seed-batch.ts';
import { SeededRandom } from './seeded-random.ts';
import { storeOrderOf } from './store-orders.ts';
import { Timeline } from './timeline.ts';
import { drawVial } from './vial-picture.ts';

const SEED = 157_500;
const OPENED_DAYS_AGO = 430;
const MINUTE_MS = 60_000;

export interface SeededShop {
  /** For the stand-in store to serve. */
  storeOrders: RawOrder[];
  toTry: { verifiedCode: string; recalledCode: string; orderNumber: number; orderEmail: string };
}

/** Fills an empty database, through the same commands that staff use. */
export async function seedShop(db: Knex, now: Date): Promise<SeededShop> {
  const random = new SeededRandom(SEED);
  const timeline = new Timeline(now);
  const sales = inventSales(random);
  const packed = sales.filter(({ isPacked }) => isPacked);

  timeline.add(OPENED_DAYS_AGO, (writer) =>
    writer.run(editSettings, editOf<SettingsFields>(DEFAULT_SETTINGS, SHOP)),
  );
  const batches = await seedProducts(
    timeline,
    random,
    packed.flatMap(({ lines }) => lines),
  );
  for (const sale of packed) seedOrder(timeline, sale, batches);
  await timeline.play(db);

  const storeOrders = sales
    .filter(({ storeStatus }) => storeStatus)
    .map((sale, index, all) => {
      const placedAt = timeline.momentOf(sale.daysAgo).getTime() - (all.length - index) * 3 * MINUTE_MS;
      return storeOrderOf(sale, new Date(placedAt), SHOP.timeZone, random);
    });
  const example = found(packed.findLast(({ lines }) => lines.length > 1));
  const recalled = found([...batches.keys()].find(({ recalledDaysAgo }) => recalledDaysAgo));
  return {
    storeOrders,
    toTry: {
      verifiedCode: found(batches.get(found(PRODUCTS[0]?.batches.at(-1)))).batchCode,
      recalledCode: found(batches.get(recalled)).batchCode,
      orderNumber: example.orderNumber,
      orderEmail: example.customer.email,
    },
  };
}

async function seedProducts(
  timeline: Timeline,
  random: SeededRandom,
  sold: Sale['lines'],
): Promise<Map<BatchPlan, SeededBatch>> {
  const batches = new Map<BatchPlan, SeededBatch>();
  for (const product of PRODUCTS) {
    const { name, dose, doseUnit, prefix } = product;
    const picture = await prepareFile(await drawVial(product), FILE_RULES.picture);
    const peptide = { id: newId(), name, dose, doseUnit, prefix, imageFile: picture.id };
    timeline.add(OPENED_DAYS_AGO, (writer) => writer.run(createPeptide, peptide), picture);
    for (const plan of product.batches) {
      const vialsSold = sold.reduce((sum, { batch, quantity }) => sum + (batch === plan ? quantity : 0), 0);
      batches.set(
        plan,
        await seedBatch(timeline, random, { peptideId: peptide.id, product, plan, vialsSold }),
      );
    }
  }
  return batches;
}

/** A store order that was packed is recorded by its number, and the store's copy takes it in on the first fetch. */
function seedOrder(timeline: Timeline, sale: Sale, batches: Map<BatchPlan, SeededBatch>): void {
  const { firstName, lastName, email } = sale.customer;
  const order = {
    id: newId(),
    slipToken: newToken(),
    orderNumber: String(sale.orderNumber),
    customerName: `${firstName} ${lastName}`,
    customerEmail: email,
    notes: sale.note,
    orderDate: timeline.dateOf(sale.daysAgo),
    packedOn: timeline.dateOf(sale.daysAgo),
    batches: sale.lines.map(({ batch, quantity }) => ({ batchId: found(batches.get(batch)).id, quantity })),
  };
  timeline.add(sale.daysAgo, (writer) => writer.run(recordOrder, order));
}

function found<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new RangeError("The demo's catalogue lacks something that its story needs");
  return value;
}
