import { test } from 'vitest';
import { simulate } from './simulate.ts';

/** `SEEDS=1-2000` by default. `SEEDS=417` replays one. */
const [first = 1, last = first] = (process.env.SEEDS ?? '1-2000').split('-').map(Number);

test.each(Array.from({ length: last - first + 1 }, (_, index) => first + index))('seed %d', async (seed) => {
  await simulate(seed);
});
