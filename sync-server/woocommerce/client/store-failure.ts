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

export const SAME_PAGE_TWICE =
  'The store sent the same page twice. A cache in front of it must leave /wp-json/ alone.';

/** For the OpenAPI document. */
export const STORE_FAILED = { 502: 'The store failed (`store_failed`). The message names the cause' };
export const NEEDS_STORE = { 409: 'No store is connected (`not_connected`)', ...STORE_FAILED };

export const READ_ONLY_KEY =
  "The store's key is read-only. In WordPress, under WooCommerce → Settings → Advanced → REST API, give it Read/Write permission.";
