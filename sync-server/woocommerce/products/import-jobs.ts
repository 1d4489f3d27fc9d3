import type { ProductImportReply } from '#shared-types/store/product-import.ts';
import { waitAtMost } from '../../http/wait-at-most.ts';

/** How long an outcome waits for a caller who has yet to ask again. */
const KEPT_MS = 30_000;

interface Job {
  reply: ProductImportReply;
  done: Promise<void>;
}

/** An import can outlast a request. The same request, sent again or twice, joins the one in hand. */
export class ImportJobs {
  readonly #jobs = new Map<string, Job>();
  readonly #waitMs: number;

  constructor(waitMs: number) {
    this.#waitMs = waitMs;
  }

  async join(key: string, work: (reply: ProductImportReply) => Promise<void>): Promise<ProductImportReply> {
    const job = this.#jobs.get(key) ?? this.#start(key, work);
    try {
      await waitAtMost(this.#waitMs, job.done);
    } catch (error) {
      this.#forget(key, job);
      throw error;
    }
    if (job.reply.isFinished) this.#forget(key, job);
    return structuredClone(job.reply);
  }

  #start(key: string, work: (reply: ProductImportReply) => Promise<void>): Job {
    const reply: ProductImportReply = {
      isFinished: false,
      progress: "Reading the store's products",
      products: [],
      newPeptides: [],
      picturesAdded: 0,
      pictureProblems: [],
    };
    const done = work(reply).then(() => void Object.assign(reply, { isFinished: true, progress: '' }));
    const job = { reply, done };
    const expire = (): void => void setTimeout(() => this.#forget(key, job), KEPT_MS).unref();
    void done.then(expire, expire);
    this.#jobs.set(key, job);
    return job;
  }

  #forget(key: string, job: Job): void {
    if (this.#jobs.get(key) === job) this.#jobs.delete(key);
  }
}
