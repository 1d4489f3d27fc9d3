import {
  isAllDigits,
  type LookupOutcome,
  type LookupQuery,
  type LookupType,
} from '#shared-types/public/lookup.ts';
import type { VerificationResult } from '#shared-types/public/verification-result.ts';
import { HttpError } from '../http/errors.ts';
import { findBatchResult } from './find-batch.ts';
import type { OrderLookup } from './find-order.ts';
import type { Visit } from './visit.ts';

type FindOrder = () => ReturnType<OrderLookup>;

/** The COA lookup. Text that finds no order is tried as a batch, and all-digit text the other way round too. */
export async function search(
  visit: Visit,
  { type, q }: LookupQuery,
  findOrder: FindOrder,
): Promise<LookupOutcome> {
  if (q === '') return { kind: 'empty-term' };
  const searchAs: Record<LookupType, () => Promise<LookupOutcome>> = {
    order: () => searchOrder(findOrder),
    async batch() {
      const result = await findBatchResult(visit, q);
      return result ? { kind: 'found', results: [result] } : { kind: 'not-found', problem: 'unknown-batch' };
    },
  };
  const outcome = await searchAs[type]();
  if (outcome.kind === 'found' || (type === 'batch' && !isAllDigits(q))) return outcome;
  // The order exists, so a batch that happens to have its number is not what was meant.
  if (outcome.kind === 'not-found' && outcome.problem === 'nothing-packed') return outcome;
  const other = await searchAs[type === 'order' ? 'batch' : 'order']();
  return other.kind === 'found' ? other : outcome;
}

async function searchOrder(findOrder: FindOrder): Promise<LookupOutcome> {
  try {
    const found = await findOrder();
    return Array.isArray(found) ? outcomeOfOrder(found) : { kind: 'not-found', problem: found };
  } catch (error) {
    if (error instanceof HttpError && error.status === 429)
      return { kind: 'limited', message: error.message };
    throw error;
  }
}

export function outcomeOfOrder(results: VerificationResult[]): LookupOutcome {
  return results.length > 0 ? { kind: 'found', results } : { kind: 'not-found', problem: 'nothing-packed' };
}
