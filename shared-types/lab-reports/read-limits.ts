import type { RowSource } from '../commands/row-source.ts';
import { mustGetEvenDeleted } from '../commands/transaction.ts';
import { readSettings } from '../settings/read-settings.ts';
import { limitsFor, type Limits } from './limits.ts';

/** The limits that a new result of this product is judged by. */
export async function readLimits(source: RowSource, peptideId: string): Promise<Limits> {
  return limitsFor(await readSettings(source), await mustGetEvenDeleted(source, 'peptides', peptideId));
}
