import { expect, test } from 'vitest';
import { changesBetween, packingsOf } from './batch-lines.ts';

const line = (batchId: string, quantity = '', lineId: number | null = null) => ({
  key: '',
  batchId,
  lineId,
  quantity,
});
const packed = (...lines: ReturnType<typeof line>[]) => packingsOf(lines, (id) => id);

test('a line with no batch is left out, and no quantity means one', () => {
  expect(packed(line(''), line('X'))).toEqual([{ batchId: 'X', lineId: null, quantity: 1 }]);
});

test.each(['0', '1.5', 'two', '1000001'])('the quantity %s is refused, naming its batch', (quantity) => {
  expect(() => packed(line('X', quantity))).toThrow('The quantity of X must be a whole number');
});

test('only two store lines may share a batch', () => {
  expect(packed(line('X', '', 1), line('X', '', 2))).toHaveLength(2);
  expect(() => packed(line('X', '', 1), line('X'))).toThrow('Batch X is on this order twice');
});

test('an edit sends only what changed, and a new batch keeps its store line', () => {
  const shown = packed(line('X', '2', 1), line('X', '3', 2), line('Z'));
  expect(changesBetween(shown, packed(line('X', '2', 1), line('Y', '3', 2), line('Z', '4')))).toEqual([
    { batchId: 'X', lineId: 2, quantity: 0, base: 3 },
    { batchId: 'Y', lineId: 2, quantity: 3, base: 0 },
    { batchId: 'Z', lineId: null, quantity: 4, base: 1 },
  ]);
});
