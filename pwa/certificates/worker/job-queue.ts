import { Mutex } from 'async-mutex';
import { PROBLEMS } from '../problems.ts';
import type { Job, Reply, Results } from './messages.ts';

/** A job that failed may still have got somewhere. */
export type Outcome<Result> = { result: Result; problem?: undefined } | { result?: Result; problem: string };

export const TIME_LIMIT_MS = 30_000;

/** A worker never gives back the memory that it once needed, so it is not kept for long. */
export const IDLE_MS = 10_000;

/** Gives one job at a time to a worker, and ends the worker when a job hangs, fails or is no longer wanted. */
export class JobQueue {
  readonly #turns = new Mutex();
  readonly #start: () => Worker;
  #worker: Worker | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(start: () => Worker) {
    this.#start = start;
  }

  /** `makeJob` is called when its turn comes, so that a waiting job holds no copy of its file. */
  run<J extends Job>(makeJob: () => J, signal?: AbortSignal): Promise<Outcome<Results[J['task']]>> {
    return this.#turns.runExclusive(async () => {
      if (signal?.aborted) return { problem: PROBLEMS.stopped };
      clearTimeout(this.#idleTimer);
      const outcome = await this.#ask<Results[J['task']]>(makeJob, signal).catch(() => ({
        problem: PROBLEMS.notLoaded,
      }));
      if (outcome.problem) this.#end();
      else this.#idleTimer = setTimeout(() => this.#end(), IDLE_MS);
      return outcome;
    });
  }

  #ask<Result>(makeJob: () => Job, signal?: AbortSignal): Promise<Outcome<Result>> {
    const finished = new AbortController();
    let timer: ReturnType<typeof setTimeout>;
    return new Promise<Outcome<Result>>((resolve) => {
      const worker = (this.#worker ??= this.#start());
      const options = { signal: finished.signal };
      let result: Result | undefined;
      const onReply = ({ data }: MessageEvent<Reply<Result>>): void => {
        if ('soFar' in data) result = data.soFar;
        else resolve(data);
      };
      timer = setTimeout(() => resolve({ result, problem: PROBLEMS.tooSlow }), TIME_LIMIT_MS);
      signal?.addEventListener('abort', () => resolve({ problem: PROBLEMS.stopped }), options);
      worker.addEventListener('error', () => resolve({ result, problem: PROBLEMS.notLoaded }), options);
      worker.addEventListener('message', onReply, options);
      worker.postMessage(makeJob());
    }).finally(() => {
      clearTimeout(timer);
      finished.abort();
    });
  }

  #end(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
