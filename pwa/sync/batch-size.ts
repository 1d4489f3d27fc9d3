import { Rejected, Unreachable, type ServerLink } from './server-link.ts';

/* As shares of the largest request that the protocol allows. */
const FIRST_SHARE = 1 / 16;
const SMALLEST_SHARE = 1 / 256;

/** How many times the usual time-out a request may get when it cannot be made smaller. */
const MAX_TIMEOUTS = 15;

/**
 * Sizes requests to the link, so that each takes a few seconds. A browser does not tell how an upload is going, and a
 * request that is cut is lost whole, so on a poor link only small ones get through.
 */
export class BatchSize {
  #share = FIRST_SHARE;
  #largestShare = 1;
  #stretch = 1;
  readonly #link: ServerLink;
  readonly #now: () => Date;
  readonly #onProgress: () => void;

  /** `onProgress` hears of each request that got through and left more to do. */
  constructor(link: ServerLink, now: () => Date, onProgress: () => void = () => {}) {
    this.#link = link;
    this.#now = now;
    this.#onProgress = onProgress;
  }

  /** Lets requests grow to so many times their usual largest size, if the link proves fast enough. */
  stretch(times: number): void {
    this.#stretch = times;
    this.#scale(1);
  }

  /** How many of at most `max` bytes or rows the next request should carry. */
  of(max: number): number {
    return Math.ceil(max * this.#share);
  }

  /** Longer than usual for one command or log entry that is larger than a request should be. */
  timeoutFor(bytes: number, maxBytes: number): number {
    return this.#link.timeoutMs * Math.min(Math.max(1, bytes / this.of(maxBytes)), MAX_TIMEOUTS);
  }

  /** Makes a request, and learns from how it went. `isFull` says whether it carried as much as it was allowed. */
  async measure<Reply>(request: () => Promise<Reply>, isFull: (reply: Reply) => boolean): Promise<Reply> {
    const start = this.#now().getTime();
    const reply = await request().catch((error: unknown) => {
      if (error instanceof Unreachable) this.#scale(1 / 4);
      throw error;
    });
    const timeouts = (this.#now().getTime() - start) / this.#link.timeoutMs;
    if (timeouts > 1 / 2) this.#scale(1 / 2);
    if (!isFull(reply)) return reply;
    if (timeouts < 1 / 5) this.#scale(timeouts < 1 / 10 ? 4 : 2);
    this.#onProgress();
    return reply;
  }

  /** After a 413, stays below a proxy's limit. False if the error is another, or no request can be smaller. */
  shrinksAfter(error: unknown): boolean {
    if (!isTooLarge(error) || this.#share === SMALLEST_SHARE) return false;
    this.#scale(1 / 2);
    this.#largestShare = this.#share;
    return true;
  }

  #scale(factor: number): void {
    this.#share = Math.min(
      Math.max(this.#share * factor, SMALLEST_SHARE),
      this.#largestShare * this.#stretch,
    );
  }
}

export function isTooLarge(error: unknown): error is Rejected {
  return error instanceof Rejected && error.status === 413;
}

/** The first items that fit into `maxBytes`, and at least one. */
export function firstThatFit<Item>(
  items: Item[],
  maxBytes: number,
  sizeOf: (item: Item) => number,
): { batch: Item[]; bytes: number } {
  const batch: Item[] = [];
  let bytes = 0;
  for (const item of items) {
    const size = sizeOf(item);
    if (bytes + size > maxBytes && batch.length > 0) break;
    batch.push(item);
    bytes += size;
  }
  return { batch, bytes };
}
