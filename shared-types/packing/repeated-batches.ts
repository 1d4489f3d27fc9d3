import { Refusal } from '../commands/refusal.ts';
import { isAt, type BatchOnLine } from './allocation.ts';

/** Two store lines may share a batch. A packing with no line is the same vials as any other of its batch, but for replacements. */
export function isSamePacking(a: BatchOnLine, b: BatchOnLine): boolean {
  return isAt(a, b) || isAt(b, a);
}

export function alreadyHasBatches(orderNumber: string, batchCodes: string[], field: string): Refusal {
  const message = `Order ${orderNumber.trim()} already exists with batch code(s): ${batchCodes.join(', ')}`;
  return new Refusal('duplicate', message, field);
}
