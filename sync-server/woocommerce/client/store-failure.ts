import { HttpError } from '../../http/errors.ts';

interface FailureTraits {
  /** Asking again in a moment may work. */
  isPassing?: boolean;
  /** How long the store asked to be left alone. */
  retryAfterMs?: number;
}

/** The store did not give what was asked. The message is for the owner, and holds no secret. */
export class StoreFailure extends HttpError {
  readonly traits: FailureTraits;

  constructor(message: string, traits: FailureTraits = {}) {
    super(502, 'store_failed', message);
    this.traits = traits;
  }
}

/** For the OpenAPI document. */
export const STORE_FAILED = { 502: 'The store failed (`store_failed`). The message names the cause' };
export const NEEDS_STORE = { 409: 'No store is connected (`not_connected`)', ...STORE_FAILED };
