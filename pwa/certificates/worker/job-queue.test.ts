import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { PROBLEMS } from '../problems.ts';
import { IDLE_MS, JobQueue, TIME_LIMIT_MS } from './job-queue.ts';

/** A worker that answers only when a test tells it to. */
class QuietWorker extends EventTarget {
  postMessage = vi.fn();
  terminate = vi.fn();

  reply(data: unknown) {
    this.dispatchEvent(new MessageEvent('message', { data }));
  }
}

const READING = { certificates: [] };

function setUp() {
  const workers: QuietWorker[] = [];
  const queue = new JobQueue(() => workers[workers.push(new QuietWorker()) - 1] as unknown as Worker);
  const read = (signal?: AbortSignal) => queue.run(() => ({ task: 'read', file: new Blob() }), signal);
  return { workers, read, settle: () => vi.advanceTimersByTimeAsync(0) };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('one worker takes one job at a time, and ends when there are no more', async () => {
  const { workers, read, settle } = setUp();
  const jobs = [read(), read()];
  for (const count of [1, 2]) {
    await settle();
    expect(workers[0]!.postMessage).toHaveBeenCalledTimes(count);
    workers[0]!.reply({ result: READING });
  }
  expect(await Promise.all(jobs)).toEqual([{ result: READING }, { result: READING }]);
  expect(workers[0]!.terminate).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(IDLE_MS);
  expect(workers[0]!.terminate).toHaveBeenCalled();
});

test('a job that hangs keeps what it had read, and the next gets a new worker', async () => {
  const { workers, read, settle } = setUp();
  const [hanging, next] = [read(), read()];
  await settle();
  workers[0]!.reply({ soFar: READING });
  await vi.advanceTimersByTimeAsync(TIME_LIMIT_MS);
  expect(await hanging).toEqual({ result: READING, problem: PROBLEMS.tooSlow });
  expect(workers[0]!.terminate).toHaveBeenCalled();
  workers[1]!.reply({ result: READING });
  expect(await next).toEqual({ result: READING });
});

test('an abort ends the job that is running, and one that waits never starts', async () => {
  const { workers, read, settle } = setUp();
  const leaving = new AbortController();
  const jobs = [read(leaving.signal), read(leaving.signal)];
  await settle();
  leaving.abort();
  expect(await Promise.all(jobs)).toEqual([{ problem: PROBLEMS.stopped }, { problem: PROBLEMS.stopped }]);
  expect(workers).toHaveLength(1);
  expect(workers[0]!.terminate).toHaveBeenCalled();
});

test('a worker that cannot load is reported', async () => {
  const { workers, read, settle } = setUp();
  const job = read();
  await settle();
  workers[0]!.dispatchEvent(new Event('error'));
  expect(await job).toEqual({ problem: PROBLEMS.notLoaded });
});
