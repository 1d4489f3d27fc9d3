import type { VerificationResult } from './verification-result.ts';

export type LookupType = 'order' | 'batch';

/** The fields of the COA lookup form, named as in its address. */
export interface LookupQuery {
  type: LookupType;
  q: string;
  email: string;
}

export const COULD_NOT_CHECK = 'We could not check this code';

const notInDatabase = (noun: string): string =>
  `The ${noun} you have entered is not in our database. Please check the number and try again.`;

export const LOOKUP_PROBLEMS = {
  'unknown-order': notInDatabase('order number'),
  'unknown-batch': notInDatabase('batch code'),
  'unknown-slip': 'This packing slip does not lead to an order. Please search by order number or batch code.',
  // One answer for a wrong email and for no such order, so that it gives neither away.
  'proof-needed':
    'To see an order, enter its number with the email address used for it, or scan its packing slip. Please check both and try again.',
  'nothing-packed': 'No results found. Please check your search term and try again.',
} as const;
export type LookupProblem = keyof typeof LOOKUP_PROBLEMS;

/** What a search that found nothing may have meant. It holds nothing of the record but its code or number. */
export interface Suggestion {
  text: string;
  path: string;
}

export type LookupOutcome =
  | { kind: 'found'; results: VerificationResult[] }
  | { kind: 'not-found'; problem: LookupProblem; suggestion?: Suggestion }
  | { kind: 'empty-term' }
  | { kind: 'limited'; message: string };

/** Such text could be an order number or a batch code. */
export function isAllDigits(text: string): boolean {
  return /^\d+$/.test(text.trim());
}
