import { expect, test } from 'vitest';
import { createRepeatFilter } from './repeat-filter.ts';

/** A letter is a frame that shows that code, and a dot is a frame that shows none. */
function counted(frames: string) {
  const isNew = createRepeatFilter();
  return frames.replace(/./g, (frame) => (isNew(frame === '.' ? undefined : frame) ? frame : ''));
}

test.each([
  ['a vial held in view counts once', 'AAAAAAAAAAAA', 'A'],
  ['a vial that blurs for a moment counts once', 'AA.A...AA..A', 'A'],
  ['two labels in view at once count once each', 'ABABBA.BAB', 'AB'],
  ['the next vial of a batch counts after a pause', 'AA....AA', 'AA'],
])('%s', (_, frames, expected) => {
  expect(counted(frames)).toBe(expected);
});
