import { batchesWithCode, batchWithCode } from '#shared-types/batches/batch-code.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { counted } from '#shared-types/values/words.ts';
import type { FileRow } from '../reading/read-rows.ts';
import { sharedCodeIndexes } from '../shared-codes.ts';
import type { ImportJob } from './importer.ts';

/** A batch that a file says went into an order. */
export interface Packed {
  row: number;
  batch: Batch;
  quantity: number | undefined;
}

const NO_BATCH = /^(no batch assigned|none|n\/a|\p{Pd})$/iu;

/** The codes in a cell that lists several. */
export function listedCodes(cell: string): string[] {
  return cell
    .split(/[,;|\n]/)
    .map((code) => code.trim())
    .filter((code) => code !== '');
}

export function describePacked(packed: Packed[]): string {
  return packed
    .map(({ batch, quantity = 1 }) => `${counted(quantity, 'vial')} of ${batch.batchCode}`)
    .join(', ');
}

/** The batches on the rows of one order. A batch that is on several has their total. */
export async function packedIn(job: ImportJob, rows: FileRow<'orders'>[]): Promise<Packed[]> {
  const { findings } = job;
  const packed = new Map<string, Packed>();
  for (const values of rows) {
    const { row, quantity } = values;
    const batches = await batchesOn(job, values);
    if (batches.length === 0 && quantity !== undefined)
      findings.noteOnce({ row, column: 'quantity', message: 'With no batch, the quantity is not recorded.' });
    for (const batch of batches) {
      const earlier = packed.get(batch.id);
      if (!earlier) {
        packed.set(batch.id, { row, batch, quantity });
        continue;
      }
      earlier.quantity = (earlier.quantity ?? 1) + (quantity ?? 1);
      const message = `Row ${earlier.row} also gives batch ${batch.batchCode} for this order. They add up to ${counted(earlier.quantity, 'vial')}.`;
      findings.note({ row, message });
    }
  }
  return [...packed.values()];
}

async function batchesOn(
  { writer, findings }: ImportJob,
  { row, batchCode, quantity, sharedCodeIndex }: FileRow<'orders'>,
): Promise<Batch[]> {
  if (batchCode === undefined) return [];
  // A custom code may itself hold a comma, so the whole cell is tried first.
  const answering = await batchesWithCode(writer.rows, batchCode);
  const isOneCode = answering.length > 0;
  if (isOneCode && sharedCodeIndex !== undefined) {
    const indexes = sharedCodeIndexes(answering);
    const meant = answering.filter(({ id }) => indexes.get(id) === sharedCodeIndex);
    if (meant.length === 1) return meant;
    const message = `The code ${batchCode} is not shared here as it was. Give the batch's present code, and empty this cell.`;
    findings.problem({ row, column: 'sharedCodeIndex', message });
    return [];
  }
  if (!isOneCode && NO_BATCH.test(batchCode)) return [];
  const codes = isOneCode ? [batchCode] : listedCodes(batchCode);
  if (codes.length > 1 && quantity !== undefined && quantity > 1)
    findings.problem({
      row,
      column: 'quantity',
      message: 'One quantity cannot be shared among several batches. Give each batch a row.',
    });

  const batches: Batch[] = [];
  for (const code of codes) {
    try {
      batches.push(await batchWithCode(writer.rows, code));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const unknown = `There is no batch “${code.slice(0, 64)}”. Check the code, or import your batches first.`;
      findings.problem({
        row,
        column: 'batchCode',
        message: error.code === 'not_found' ? unknown : error.message,
      });
      break;
    }
  }
  return batches;
}
