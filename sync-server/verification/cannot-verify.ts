import { COULD_NOT_CHECK } from '#shared-types/public/lookup.ts';
import type { VerificationResult } from '#shared-types/public/verification-result.ts';
import { HttpError } from '../http/errors.ts';
import type { LookupContext } from './lookup-context.ts';

export const CANNOT_VERIFY = {
  503: 'The server cannot vouch for an answer: its database is down, the shop has no batches yet, or work has yet to come back after a restore',
};

export class CannotVerify extends HttpError {
  constructor() {
    super(503, 'unavailable', `${COULD_NOT_CHECK}. Please try again later.`);
  }
}

/**
 * The results that are safe to show. While its rows are incomplete, a recall or a batch may be missing, so it says
 * neither "verified" nor "not found". A warning still shows.
 */
export function reliableResults(
  { isIncomplete }: LookupContext,
  results: VerificationResult[],
): VerificationResult[] {
  if (!isIncomplete) return results;
  const warnings = results.filter(({ batch }) => batch.verdict !== 'verified');
  if (warnings.length === 0) throw new CannotVerify();
  return warnings;
}
