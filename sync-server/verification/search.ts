import {
  isAllDigits,
  type LookupOutcome,
  type LookupQuery,
  type LookupType,
  type Suggestion,
} from '#shared-types/public/lookup.ts';
import type { VerificationResult } from '#shared-types/public/verification-result.ts';
import { HttpError } from '../http/errors.ts';
import { findBatchResult } from './find-batch.ts';
import type { OrderLookup } from './find-order.ts';
import type { LookupContext } from './lookup-context.ts';
import { orderNumberIn, suggestBatch } from './suggest.ts';

type FindOrder = (orderNumber: string) => ReturnType<OrderLookup>;

/** The COA lookup. */
export async function search(
  context: LookupContext,
  query: LookupQuery,
  findOrder: FindOrder,
): Promise<LookupOutcome> {
  const outcome = await searchExactly(context, query, findOrder);
  if (outcome.kind !== 'not-found' || outcome.problem === 'nothing-packed') return outcome;
  const suggestion = (await suggestBatch(context, query.q)) ?? (await suggestOrder(query, findOrder));
  return { ...outcome, suggestion };
}

/** Asked as any other lookup is, so it counts against the limits, and needs the proof that any other would. */
async function suggestOrder(
  { q, email }: LookupQuery,
  findOrder: FindOrder,
): Promise<Suggestion | undefined> {
  const number = orderNumberIn(q);
  if (number === undefined || (await searchOrder(findOrder, number)).kind !== 'found') return undefined;
  const query = new URLSearchParams({ type: 'order', q: number, ...(email !== '' && { email }) });
  return { text: `order ${number}`, path: `/coa-lookup?${query.toString()}` };
}

/** Text that finds no order is tried as a batch, and all-digit text the other way round too. */
async function searchExactly(
  context: LookupContext,
  { type, q }: LookupQuery,
  findOrder: FindOrder,
): Promise<LookupOutcome> {
  if (q === '') return { kind: 'empty-term' };
  const searchAs: Record<LookupType, () => Promise<LookupOutcome>> = {
    order: () => searchOrder(findOrder, q),
    async batch() {
      const result = await findBatchResult(context, q);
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

async function searchOrder(findOrder: FindOrder, orderNumber: string): Promise<LookupOutcome> {
  try {
    const found = await findOrder(orderNumber);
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
