import { batchesWithCode, codeKeyOf } from '#shared-types/batches/batch-code.ts';
import { isLive } from '#shared-types/commands/row-source.ts';
import { OPENING_STOCK } from '#shared-types/inventory/add-item.ts';
import { createInventoryItem, editInventoryItem, removeStock } from '#shared-types/inventory/commands.ts';
import { countOf } from '#shared-types/inventory/count-stock.ts';
import {
  INVENTORY_LABELS,
  type InventoryItem,
  type InventoryItemFields,
} from '#shared-types/inventory/inventory-item.ts';
import { productName, type Peptide } from '#shared-types/peptides/peptide.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { pick } from '#shared-types/values/objects.ts';
import type { FileRow } from '../reading/read-rows.ts';
import { prefetchBatches } from './batches.ts';
import { Catalogue, nameKeyOf, productKeyOf } from './catalogue.ts';
import { hasValues, leaveAlone, runForRow, type Importer, type ImportJob } from './importer.ts';
import { countUpdate, editFor, formerValuesOf, saysTheSame, type FormerValues } from './updates.ts';

type Values = FileRow<'inventory'> & { peptide: Peptide };

const IMPORTED_COUNT = 'Count from an imported file';

export const inventoryImporter: Importer<'inventory'> = {
  keyOf(row, findings) {
    if (row.batchNumber !== undefined) return `batch ${codeKeyOf(row.batchNumber)}`;
    return hasValues<'inventory'>(findings, row, ['peptideName'])
      ? `peptide ${nameKeyOf(row.peptideName ?? '')}`
      : undefined;
  },

  async prepare(job, groups) {
    const { writer } = job;
    const batchKeys = groups.map(([{ batchNumber = '' }]) => codeKeyOf(batchNumber));
    await prefetchBatches(writer, batchKeys);
    const catalogue = await Catalogue.read(writer.trx);
    const formerValues = await formerValuesOf(
      writer.trx,
      await writer.stored.prefetch('inventoryItems', 'batchKey', batchKeys),
    );
    const productOf = ({ peptideId }: InventoryItem): string | undefined => {
      const peptide = catalogue.byId.get(peptideId);
      return peptide && productKeyOf(peptide);
    };

    return async (group) => {
      const ofBatch = await writer.rows.findBy(
        'inventoryItems',
        'batchKey',
        codeKeyOf(group[0].batchNumber ?? ''),
      );
      const named: Values[] = [];
      for (const values of group) {
        const peptide = await peptideOf(job, catalogue, values);
        if (peptide) named.push({ ...values, peptide });
      }
      for (const [product, rows] of groupBy(named, ({ peptide }) => productKeyOf(peptide))) {
        const pairs = pairUp(
          rows,
          ofBatch.filter((item) => productOf(item) === product),
        );
        for (const values of rows) {
          const item = pairs.get(values);
          if (!item) await create(job, values);
          else if (isLive(item)) await update(job, formerValues, values, item);
          else
            leaveAlone(job, values.row, `${titleOf(values)} was deleted from the inventory, and stays so.`);
        }
      }
    };
  },
};

/** A row that gives the code of a batch need not name the peptide. */
async function peptideOf(
  { writer, findings }: ImportJob,
  catalogue: Catalogue,
  values: FileRow<'inventory'>,
): Promise<Peptide | undefined> {
  const { row, batchNumber, peptideName } = values;
  const [batch] = batchNumber === undefined ? [] : await batchesWithCode(writer.rows, batchNumber);
  const ofBatch = batch && catalogue.byId.get(batch.peptideId);
  if (ofBatch && (peptideName === undefined || catalogue.matching(values).includes(ofBatch))) return ofBatch;
  if (ofBatch)
    findings.note({
      row,
      message: `Batch ${batchNumber} is ${productName(ofBatch)}, but this row names another peptide.`,
    });
  return hasValues<'inventory'>(findings, values, ['peptideName'])
    ? catalogue.find(values, findings)
    : undefined;
}

/** Matches rows to inventory items, the closest matches first. One batch can be stocked in several locations. */
function pairUp(rows: Values[], items: InventoryItem[]): Map<Values, InventoryItem> {
  const isSamePlace = (values: Values, item: InventoryItem): boolean =>
    nameKeyOf(values.location ?? '') === nameKeyOf(item.location);
  const isSameItem = (values: Values, item: InventoryItem): boolean =>
    Object.entries({ ...fieldsIn(values), stockLevel: values.stockLevel }).every(
      ([field, value]) => value === undefined || saysTheSame(value, Reflect.get(item, field)),
    );
  const likenesses: (typeof isSamePlace)[] = [
    (values, item) => isLive(item) && isSamePlace(values, item) && isSameItem(values, item),
    (values, item) => isLive(item) && isSamePlace(values, item),
    isSamePlace,
    (_, item) => isLive(item),
  ];
  const pairs = new Map<Values, InventoryItem>();
  let free = items;
  for (const isLike of likenesses) {
    for (const values of rows) {
      const item = pairs.has(values) ? undefined : free.find((each) => isLike(values, each));
      if (!item) continue;
      pairs.set(values, item);
      free = free.filter((each) => each !== item);
    }
  }
  return pairs;
}

function fieldsIn(values: Values): Partial<InventoryItemFields> {
  const levels = pick(values, 'minStockLevel', 'maxStockLevel');
  return { ...levels, unitCostCents: values.unitCost, ...pick(values, 'supplier', 'location', 'notes') };
}

function titleOf({ peptide, batchNumber }: Values): string {
  return productName(peptide) + (batchNumber ? ` (${batchNumber})` : '');
}

async function create(job: ImportJob, values: Values): Promise<void> {
  const { row, peptide, batchNumber, stockLevel = 0, location } = values;
  const id = job.writer.stored.newId();
  if (values.stockLevel === undefined)
    job.findings.noteOnce({ row, message: 'With no stock level, the item starts at 0.' });
  await runForRow(job, row, createInventoryItem, {
    ...fieldsIn(values),
    id,
    peptideId: peptide.id,
    batchNumber,
    stockLevel: Math.max(0, stockLevel),
  });
  // More was packed than was recorded. The shortfall is booked as it was in the shop that exported it.
  if (stockLevel < 0) {
    const shortfall = { id, quantity: -stockLevel, reason: 'adjustment', notes: OPENING_STOCK } as const;
    await runForRow(job, row, removeStock, shortfall, { force: true });
    const message = `${titleOf(values)} starts below zero, at ${stockLevel}, and goes under the bell.`;
    job.findings.note({ row, message });
  }
  const details = `${stockLevel} in stock${location ? `, ${location}` : ''}`;
  job.findings.change({ row, action: 'create', record: titleOf(values), details });
}

async function update(
  job: ImportJob,
  formerValues: FormerValues,
  values: Values,
  stored: InventoryItem,
): Promise<void> {
  const { row, stockLevel = stored.stockLevel } = values;
  const record = titleOf(values);
  const wanted = fieldsIn(values);
  const { edit, details } = editFor<InventoryItemFields>(job, {
    row,
    record,
    stored,
    wanted,
    labels: INVENTORY_LABELS,
    formerValues,
  });

  let count;
  if (stockLevel !== stored.stockLevel) {
    if (await hasMovedFrom(job, stored, stockLevel)) {
      const message = `${record}: the stock level stays ${stored.stockLevel}, because stock has moved since it was ${stockLevel}. If that is a new count, enter it under Inventory.`;
      job.findings.note({ row, message });
    } else {
      count = countOf(stored, stockLevel, IMPORTED_COUNT);
      details.push(`Stock level: ${stored.stockLevel} → ${stockLevel}`);
    }
  }
  if (details.length > 0) await runForRow(job, row, editInventoryItem, { ...edit, count });
  countUpdate(job, row, record, details);
}

/**
 * A level that the item had before vials moved is an old figure, and any other is a count. An import moves no vials,
 * so one file can put another right. Opening stock starts from no level.
 */
async function hasMovedFrom({ writer }: ImportJob, item: InventoryItem, level: number): Promise<boolean> {
  const movements = (await writer.rows.findBy('movements', 'itemId', item.id))
    .filter(({ sequence, notes }) => !(sequence === 1 && notes === OPENING_STOCK))
    .sort((a, b) => a.sequence - b.sequence);
  const leftAt = movements.findLastIndex(({ previousStock }) => previousStock === level);
  return leftAt !== -1 && movements.slice(leftAt).some(({ notes }) => notes !== IMPORTED_COUNT);
}
