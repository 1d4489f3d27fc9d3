import { BATCH_STATUSES } from '#shared-types/batches/batch-fields.ts';
import { samplesOf } from '#shared-types/batches/send-samples.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import type { Row } from '#shared-types/commands/tables.ts';
import { ADD_REASONS, REMOVE_REASONS } from '#shared-types/inventory/inventory-item.ts';
import { isAt, REPLACEMENT_LINE_ID, RETURN_OUTCOMES, vialsIn } from '#shared-types/packing/allocation.ts';
import { returnOf } from '#shared-types/packing/return-vials.ts';
import { linkTo } from '#shared-types/product-matching/link-product.ts';
import { productKeyOf } from '#shared-types/product-matching/product-link.ts';
import { DEFAULT_SETTINGS } from '#shared-types/settings/settings.ts';
import { newId } from '#shared-types/values/random.ts';
import { aBatch, anOrder, aPeptide, aRecall } from '#tests/support/inputs.ts';
import type { Bench } from './bench.ts';
import type { Dice } from './dice.ts';

/* Few values, so that tablets often collide. */
const CODES = ['LOT-1', 'lot-1', 'LOT-2'];
export const STATUSES = ['approved', 'approved', 'approved', 'rejected', 'rejected', 'testing'] as const;
export const NUMBERS = ['1001', '#1001', '1002', '1003'];
const EMAILS = ['', '', 'one@example.com', 'ONE@example.com', 'two@example.com'];
const DATES = ['2026-01-01', '2026-03-01', '2027-01-01', '2028-01-01'];
const PAST_DATES = ['2024-01-01', '2024-06-01', '2025-01-01', '2025-06-01'];

/** What every line of the store's orders is. */
const ORDERED = { id: 1, name: 'BPC-157 10mg', sku: '', attributes: [], quantity: 1 };
export const NEVER_ORDERED = aPeptide({ id: 'semax', name: 'Semax', dose: 77 });

const aContent = (dice: Dice) => ({ result: dice.pick(['1 mg', '10 mg', '10 mg']), pass: dice.chance(75) });
const idOf = ({ id }: { id: string }) => ({ id });
/** Mostly the same one, so that tablets work on the same record. */
async function busy<Table extends 'batches' | 'orders'>({ dice, rows }: Bench, table: Table) {
  const all = await rows(table);
  return dice.pick(dice.chance(60) ? all.slice(table === 'orders' ? -1 : 0).slice(0, 1) : all);
}

async function packing(bench: Bench, order: { id: string }) {
  const { dice, rows } = bench;
  const [batchId, lineId] = [
    (await busy(bench, 'batches')).id,
    dice.pick([null, null, null, 1, 1, 2, 2, REPLACEMENT_LINE_ID]),
  ];
  const base = vialsIn(
    (await rows('allocations')).filter(
      (each) => each.orderId === order.id && isAt(each, { batchId, lineId }),
    ),
  );
  const quantity = dice.pick([base + 1, base + 1, Math.max(0, base - 1), dice.between(0, 4)]);
  return { packedOn: bench.today, packings: [{ batchId, lineId, quantity, base }] };
}

/** Now and then, the input of a button under the bell that runs this command. */
async function answerTo({ dice, rows }: Bench, name: string) {
  const steps = (await rows('attentionItems')).flatMap(({ fixes }) => fixes.flatMap((fix) => fix.steps));
  const offered = steps.filter((step) => step.name === name);
  return offered.length > 0 && dice.chance(30) ? dice.pick(offered).input : undefined;
}

/** For each registered command: how often to try it, and how to make its input. */
export const GENERATORS: Record<string, [weight: number, generate: (bench: Bench) => Promise<unknown>]> = {
  'attention.settle': [1, async ({ any }) => idOf(await any('attentionItems'))],
  'settings.edit': [
    1,
    async ({ dice, rows }) =>
      editOf(
        (await rows('settings'))[0] ?? DEFAULT_SETTINGS,
        dice.pick([
          { expiringSoonDays: dice.between(1, 5) },
          { minPurity: dice.pick([95, 98]) },
          { requireCoa: dice.chance(40) },
        ]),
      ),
  ],
  'settings.adoptTimeZone': [
    1,
    async ({ dice }) => ({ timeZone: dice.pick(['Asia/Tokyo', 'America/Denver']) }),
  ],

  'peptides.create': [2, async ({ dice }) => aPeptide({ dose: dice.between(1, 3) })],
  'peptides.edit': [1, async ({ dice, any }) => editOf(await any('peptides'), { dose: dice.between(1, 9) })],
  'peptides.delete': [2, async ({ any }) => idOf(await any('peptides'))],
  'peptides.restore': [1, async ({ deleted }) => idOf(await deleted('peptides'))],

  'batches.create': [
    4,
    async ({ dice, any, attachFile }) =>
      aBatch(await any('peptides'), {
        ...(dice.chance(50) && { batchCode: dice.pick(CODES) }),
        quantity: dice.between(0, 8),
        status: dice.pick(BATCH_STATUSES),
        coaFile: dice.chance(30) ? attachFile() : null,
        inventoryItemId: dice.chance(70) ? newId() : undefined,
      }),
  ],
  'batches.edit': [
    14,
    async (bench) =>
      (await answerTo(bench, 'batches.edit')) ??
      editOf<Row<'batches'>>(
        await busy(bench, 'batches'),
        bench.dice.chance(75)
          ? { status: bench.dice.pick(STATUSES) }
          : bench.dice.pick([
              { purity: { result: bench.dice.pick(['96%', '99%']), pass: bench.dice.chance(50) } },
              { expiryDate: bench.dice.pick(DATES) },
              { manufactureDate: bench.dice.pick(DATES) },
            ]),
      ),
  ],
  'batches.sendSamples': [
    3,
    async (bench) => {
      const { dice, read } = bench;
      const batch = await busy(bench, 'batches');
      const dispatch = {
        vials: dice.between(1, 2),
        labName: dice.pick(['Lab A', 'Lab B']),
        sentOn: bench.today,
      };
      return read((rows) => samplesOf(rows, batch, dispatch));
    },
  ],
  'labReports.add': [
    4,
    async (bench) => ({
      id: newId(),
      batchId: (await busy(bench, 'batches')).id,
      labResultsDate: bench.dice.pick([null, ...PAST_DATES]),
      netContent: aContent(bench.dice),
      coaFile: bench.dice.chance(30) ? bench.attachFile() : null,
    }),
  ],
  'labReports.edit': [
    2,
    async (bench) =>
      (await answerTo(bench, 'labReports.edit')) ??
      editOf<Row<'labReports'>>(await bench.any('labReports'), { netContent: aContent(bench.dice) }),
  ],
  'labReports.withdraw': [
    2,
    async (bench) => (await answerTo(bench, 'labReports.withdraw')) ?? idOf(await bench.any('labReports')),
  ],
  'labReports.restore': [
    1,
    async ({ dice, rows }) =>
      idOf(dice.pick((await rows('labReports')).filter(({ withdrawnAt }) => withdrawnAt))),
  ],
  'batches.delete': [2, async ({ any }) => idOf(await any('batches'))],
  'batches.restore': [1, async ({ deleted }) => idOf(await deleted('batches'))],
  'batches.recode': [1, async ({ any }) => ({ ...idOf(await any('batches')), batchCode: newId() })],
  'batches.confirmRelabelling': [
    2,
    async ({ dice, rows }) =>
      dice.pick((await rows('attentionItems')).filter(({ kind }) => kind === 'relabel')).fixes[0]?.steps[0]
        ?.input,
  ],

  'recalls.create': [2, async ({ any }) => aRecall(await any('batches'))],
  'recalls.edit': [
    1,
    async ({ dice, any }) =>
      editOf<Row<'recalls'>>(
        await any('recalls'),
        dice.pick([{ reason: newId() }, { publicNotice: newId() }]),
      ),
  ],
  'recalls.withdraw': [1, async ({ any }) => idOf(await any('recalls'))],
  'recalls.markContacted': [
    1,
    async ({ dice, any }) => ({
      ...idOf(await any('recalls')),
      orderIds: [(await any('orders')).id],
      isContacted: dice.chance(70),
    }),
  ],

  'inventory.create': [
    1,
    async ({ dice, any }) => {
      const { peptideId, batchCode } = await any('batches');
      return { id: newId(), peptideId, batchNumber: batchCode, stockLevel: dice.between(0, 5) };
    },
  ],
  'inventory.edit': [
    3,
    async ({ dice, any }) => {
      const item = await any('inventoryItems');
      const count = {
        counted: dice.between(0, 9),
        seenLevel: item.stockLevel,
        seenCountId: item.lastCountId,
      };
      return dice.chance(70)
        ? { ...editOf(item, {}), count }
        : editOf(item, { batchNumber: dice.pick(CODES) });
    },
  ],
  // Its notes are unique, so that the movement can be looked for on every copy.
  'inventory.addStock': [
    8,
    async ({ dice, any }) => ({
      ...idOf(await any('inventoryItems')),
      quantity: dice.between(1, 5),
      reason: dice.pick(ADD_REASONS),
      notes: newId(),
    }),
  ],
  'inventory.removeStock': [
    3,
    async ({ dice, any }) => ({
      ...idOf(await any('inventoryItems')),
      quantity: dice.between(1, 5),
      reason: dice.pick(REMOVE_REASONS),
      notes: newId(),
    }),
  ],
  'inventory.delete': [1, async ({ any }) => idOf(await any('inventoryItems'))],
  'inventory.restore': [1, async ({ deleted }) => idOf(await deleted('inventoryItems'))],

  'orders.record': [
    7,
    async ({ dice, any, today }) =>
      anOrder([{ id: (await any('batches')).id, take: dice.pick([undefined, 1, 2, 3]) }], {
        orderNumber: dice.pick(NUMBERS),
        customerEmail: dice.pick(EMAILS),
        orderDate: today,
        packedOn: today,
      }),
  ],
  'orders.edit': [
    3,
    async (bench) => {
      const { dice, any } = bench;
      const order = await any('orders');
      const changes = dice.pick([
        { orderNumber: dice.pick(NUMBERS) },
        { customerEmail: dice.pick(EMAILS) },
        { notes: newId() },
        { staffNote: newId() },
      ]);
      return {
        ...editOf<Row<'orders'>>(order, changes),
        packing: dice.chance(30) ? await packing(bench, order) : undefined,
      };
    },
  ],
  'orders.pack': [
    12,
    async (bench) => {
      const order = await busy(bench, 'orders');
      return (await answerTo(bench, 'orders.pack')) ?? { ...idOf(order), ...(await packing(bench, order)) };
    },
  ],
  'orders.returnVials': [
    5,
    async (bench) => {
      const { dice, rows } = bench;
      const [{ id }, all] = [await busy(bench, 'orders'), await rows('allocations')];
      const own = all.filter(({ orderId }) => orderId === id);
      const { orderId, batchId, restocked, writtenOff } = dice.pick(own.length > 0 ? own : all);
      const isUndo = restocked + writtenOff > 0 && dice.chance(40);
      const ofOrder = all.filter((each) => each.orderId === orderId);
      return (
        (await answerTo(bench, 'orders.returnVials')) ?? {
          id: orderId,
          outcome: isUndo ? (restocked > 0 ? 'restocked' : 'writtenOff') : dice.pick(RETURN_OUTCOMES),
          returns: [returnOf(ofOrder, batchId, isUndo ? -1 : dice.pick([1, 1, 2]))],
        }
      );
    },
  ],
  'orders.linkProduct': [
    1,
    async ({ dice, rows }) => {
      const peptides = (await rows('peptides')).filter(({ id }) => id !== NEVER_ORDERED.id);
      const [first, second] = [dice.pick(peptides), dice.pick(peptides)];
      const contents = [{ peptideId: first.id, vials: dice.pick([null, 2]) }];
      if (second.id !== first.id && dice.chance(40)) contents.push({ peptideId: second.id, vials: 1 });
      return linkTo(productKeyOf(ORDERED), ORDERED.name, contents);
    },
  ],
  'orders.delete': [
    2,
    async ({ dice, any }) => ({ ...idOf(await any('orders')), vialsReturned: dice.chance(70) }),
  ],
  'orders.restore': [1, async ({ deleted }) => idOf(await deleted('orders'))],
};
