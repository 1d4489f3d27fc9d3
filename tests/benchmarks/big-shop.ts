import type { Knex } from 'knex';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import type { Command, Envelope } from '#shared-types/commands/command.ts';
import { Overlay } from '#shared-types/commands/overlay.ts';
import { plan } from '#shared-types/commands/plan.ts';
import { NO_ROWS } from '#shared-types/commands/row-source.ts';
import { stampOf } from '#shared-types/commands/stamps.ts';
import { TABLE_NAMES } from '#shared-types/commands/tables.ts';
import type { Phase } from '#shared-types/commands/transaction.ts';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { addDays } from '#shared-types/values/calendar-date.ts';
import { newId, newToken } from '#shared-types/values/random.ts';
import { discoverTables } from '#sync-server/backup/introspection.ts';
import { insertMany } from '#sync-server/data/rows.ts';
import { aBatch, anOrder, aPeptide, TODAY } from '#tests/support/inputs.ts';

const PRODUCTS = [
  'BPC-157',
  'TB-500',
  'Semax',
  'Selank',
  'GHK-Cu',
  'Ipamorelin',
  'Epithalon',
  'AOD-9604',
  'MOTS-c',
  'Kisspeptin',
];
const INSERT_CHUNK = 5000;

export type PlannedShop = Awaited<ReturnType<typeof planShop>>;

export function envelopeOf(command: Command, input: unknown): Envelope {
  return { id: newId(), name: command.name, at: new Date().toISOString(), input };
}

export function nthOrder(index: number, batches: { id: string }[]) {
  const orderDate = addDays(TODAY, -(index % 700));
  return anOrder([{ id: batches[index % batches.length]!.id, take: 1 + (index % 3) }], {
    orderNumber: String(100_000 + index),
    customerName: `Sample Customer ${index % 40_000}`,
    customerEmail: `customer${index % 40_000}@example.com`,
    orderDate,
    packedOn: orderDate,
  });
}

/** An order as a tablet queues it, with the stamp of the stock that it saw. */
export function queuedOrder({
  nextOrder,
  batches,
}: {
  nextOrder(): number;
  batches: PlannedShop['batches'];
}): Envelope {
  const index = nextOrder();
  const { inventoryItemId } = batches[index % batches.length] as { inventoryItemId?: string };
  return {
    ...envelopeOf(recordOrder, nthOrder(index, batches)),
    stamps: { [inventoryItemId!]: stampOf(inventoryItemId!) },
  };
}

/** A shop's rows, made by its real commands. Each order has one allocation and one movement. */
export async function planShop(batchCount: number, orderCount: number) {
  const rows = new Overlay(NO_ROWS);
  async function run(command: Command, input: unknown, phase: Phase = 'sync') {
    for (const change of (await plan(rows, command, envelopeOf(command, input), phase)).changes)
      rows.put(change);
  }
  const peptides = PRODUCTS.flatMap((name) => [2, 5, 10, 15].map((dose) => aPeptide({ name, dose })));
  const batches = Array.from({ length: batchCount }, (_, index) =>
    aBatch(peptides[index % peptides.length]!, {
      batchCode: `LOT${String(index).padStart(7, '0')}`,
      quantity: 1000,
      expiryDate: '2099-01-01',
      purity: { result: '99.2%', pass: true },
      netContent: { result: `${peptides[index % peptides.length]!.dose}.1 mg`, pass: true },
      labReportNumber: `R-${index}`,
      labResultsDate: addDays(TODAY, -(index % 700)),
      inventoryItemId: newId(),
    }),
  );
  for (const peptide of peptides) await run(createPeptide, peptide);
  for (const batch of batches) await run(createBatch, batch, 'entry');
  for (let index = 0; index < orderCount; index++) await run(recordOrder, nthOrder(index, batches));
  return { rows, batches, orderCount };
}

/** Writes the rows into a new database as one commit, which takes seconds where pushing them would take minutes. */
export function storeShop(db: Knex, { rows }: PlannedShop) {
  return db.transaction(async (trx) => {
    let { version } = await trx('syncState').first();
    const tables = await discoverTables(trx);
    for (const table of TABLE_NAMES) {
      // An earlier release's schema has fewer tables and columns.
      const columns = tables.get(table)?.map(({ name }) => name);
      if (!columns) continue;
      const versioned = [...rows.written(table).values()].map((row) => ({
        ...Object.fromEntries(columns.map((name) => [name, Reflect.get(row, name)])),
        version: ++version,
      }));
      for (let start = 0; start < versioned.length; start += INSERT_CHUNK)
        await insertMany(trx, table, versioned.slice(start, start + INSERT_CHUNK));
    }
    const head = { version: version + 1, token: newToken() };
    await trx('syncState').update(head);
    await trx('commits').insert(head);
  });
}
