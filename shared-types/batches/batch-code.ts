import { Refusal } from '../commands/refusal.ts';
import type { RowSource } from '../commands/row-source.ts';
import { findLive } from '../commands/transaction.ts';
import type { Peptide } from '../peptides/peptide.ts';
import { doseDigits } from '../peptides/prefix.ts';
import { identifier, isStorable, MAX_CODE_LENGTH } from '../values/fields.ts';
import { matchKeyOf } from '../values/invisible-characters.ts';
import { randomText } from '../values/random.ts';
import type { Batch } from './batch.ts';

const WITHOUT_LOOK_ALIKES = '23456789ABCDEFGHJKMNPQRSTUVWXYZ';

export const batchCodeField = identifier('Batch code', MAX_CODE_LENGTH)
  .regex(/^\P{C}*$/u, 'Batch code must hold only printable characters')
  // Browsers drop these from an address, however they are escaped, so no label could lead to the batch.
  .refine((code) => code !== '.' && code !== '..', 'Batch code cannot be only one or two dots');

/** Codes match without regard to case, outer spaces or characters that cannot be seen. */
export function codeKeyOf(code: string): string {
  return matchKeyOf(code);
}

/** What every generated code of a peptide starts with. */
export function codeStem({ prefix, dose }: Pick<Peptide, 'prefix' | 'dose'>): string {
  const digits = doseDigits(dose);
  return prefix.endsWith(digits) ? prefix : prefix + digits;
}

/** True also for the code of a deleted batch, whose labels may still be about. */
export async function isCodeTaken(source: RowSource, code: string): Promise<boolean> {
  return (await source.findBy('codeClaims', 'codeKey', codeKeyOf(code))).length > 0;
}

export async function generateBatchCode(
  source: RowSource,
  peptide: Pick<Peptide, 'prefix' | 'dose'>,
): Promise<string> {
  for (;;) {
    const code = codeStem(peptide) + randomText(WITHOUT_LOOK_ALIKES, 4);
    if (!(await isCodeTaken(source, code))) return code;
  }
}

/** The live batches whose labels may carry this code, its present owner first. More than one is a clash. */
export async function batchesWithCode(source: RowSource, code: string): Promise<Batch[]> {
  if (!isStorable(code)) return [];
  const codeKey = codeKeyOf(code);
  const batches: Batch[] = [];
  for (const claim of await findLive(source, 'codeClaims', 'codeKey', codeKey)) {
    const batch = await source.get('batches', claim.batchId);
    if (!batch || batch.deletedAt !== null) continue;
    if (codeKeyOf(batch.batchCode) === codeKey) batches.unshift(batch);
    else batches.push(batch);
  }
  return batches;
}

/** Whether another live batch has this one's code as its own. */
export async function sharesItsCode(source: RowSource, batch: Batch): Promise<boolean> {
  const codeKey = codeKeyOf(batch.batchCode);
  return (await batchesWithCode(source, codeKey)).some(
    (other) => other.id !== batch.id && codeKeyOf(other.batchCode) === codeKey,
  );
}

export const BATCH_CODE_NOT_FOUND = 'Batch code not found. Please check the code and try again.';

/** The batch that staff mean by a code. An unknown code is refused, and so is one that two batches carry. */
export async function batchWithCode(source: RowSource, code: string): Promise<Batch> {
  const [batch, another] = await batchesWithCode(source, code);
  if (!batch) throw new Refusal('not_found', BATCH_CODE_NOT_FOUND, 'batchCode');
  if (another && codeKeyOf(another.batchCode) === codeKeyOf(code)) {
    throw new Refusal(
      'duplicate_code',
      `Two batches have the code ${batch.batchCode}. Give one of them a new code first.`,
      'batchCode',
    );
  }
  return batch;
}
