import type { Knex } from 'knex';
import { editOf } from '#shared-types/commands/edit.ts';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { linkFor, linkProduct } from '#shared-types/product-matching/link-product.ts';
import { editSettings } from '#shared-types/settings/commands.ts';
import { DEFAULT_SETTINGS, type SettingsFields } from '#shared-types/settings/settings.ts';
import { newId, newToken } from '#shared-types/values/random.ts';
import { prepareFile } from '../files/prepare-file.ts';
import type { RawOrder } from '../woocommerce/stand-in/raw-order.ts';
import { PACKS, PRODUCTS, SHOP, type BatchPlan } from './catalogue.ts';
import { inventSales, type Sale } from './sales.ts';
import { seedBatch, type SeededBatch } from './seed-batch.ts';
import { seedReturn, type SeededOrder } from './seed-returns.ts';
import { seedDelivery, seedShelfCount } from './seed-stock-work.ts';
import { SeededRandom } from './seeded-random.ts';
import { storeOrderOf } from './store-orders.ts';
import { Timeline } from './timeline.ts';
import { drawVial } from './vial-picture.ts';

const SEED = 157_500;
const OPENED_DAYS_AGO = 430;
const MINUTE_MS = 60_000;
const OWN_LIMITS = { minPurity: 98, maxEndotoxin: 5, endotoxinUnit: 'EU/vial' } as const;
const TELL_THE_STORE = { storeNotes: true, storeNotesToCustomer: true, storeStatusWhenPacked: 'completed' };

export interface SeededShop {
  /** For the stand-in store to serve. */
  storeOrders: RawOrder[];
  awaitedCoas: Buffer[];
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
  // Just before the latest orders were packed, so that the store is told of a few as the demo starts.
  timeline.add(found(packed.at(-1)).daysAgo, (writer) =>
    writer.run(editSettings, editOf<SettingsFields>(DEFAULT_SETTINGS, TELL_THE_STORE)),
  );
  const batches = await seedProducts(
    timeline,
    random,
    packed.flatMap(({ lines }) => lines),
  );
  const orders = packed.map((sale) => seedOrder(timeline, sale, batches));
  const bestSeller = found(batches.get(found(PRODUCTS[0]?.batches.at(-1))));
  const returnable = orders.filter(({ daysAgo, batchId }) => daysAgo > 4 && batchId === bestSeller.id);
  seedReturn(timeline, found(returnable.at(-1)), 'writtenOff');
  seedReturn(timeline, found(returnable.at(-2)), 'restocked');
  seedShelfCount(timeline);
  seedDelivery(timeline);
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
    awaitedCoas: [...batches.values()].flatMap(({ awaitedCoa }) => awaitedCoa ?? []),
    toTry: {
      verifiedCode: bestSeller.batchCode,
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
  const peptideIds = new Map<string, string>();
  for (const product of PRODUCTS) {
    const { name, dose, doseUnit, prefix } = product;
    const picture = await prepareFile(await drawVial(product), FILE_RULES.picture);
    const peptide = {
      id: newId(),
      name,
      dose,
      doseUnit,
      prefix,
      imageFile: picture.id,
      ...(product === PRODUCTS[0] && OWN_LIMITS),
    };
    timeline.add(OPENED_DAYS_AGO, (writer) => writer.run(createPeptide, peptide), picture);
    peptideIds.set(prefix, peptide.id);
    for (const plan of product.batches) {
      const vialsSold = sold.reduce((sum, { batch, quantity }) => sum + (batch === plan ? quantity : 0), 0);
      batches.set(
        plan,
        await seedBatch(timeline, random, { peptideId: peptide.id, product, plan, vialsSold }),
      );
    }
  }
  for (const { name, sku, vials: byPrefix } of PACKS) {
    const contents = Object.entries(byPrefix).map(([prefix, vials]) => ({
      peptideId: found(peptideIds.get(prefix)),
      vials,
    }));
    const link = linkFor({ id: 0, name, sku, attributes: [], quantity: 1 }, contents);
    timeline.add(OPENED_DAYS_AGO, (writer) => writer.run(linkProduct, link));
  }
  return batches;
}

/** A store order that was packed is recorded by its number, and the store's copy takes it in on the first fetch. */
function seedOrder(timeline: Timeline, sale: Sale, batches: Map<BatchPlan, SeededBatch>): SeededOrder {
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
  return { id: order.id, daysAgo: sale.daysAgo, batchId: found(order.batches[0]).batchId };
}

function found<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new RangeError("The demo's catalogue lacks something that its story needs");
  return value;
}
