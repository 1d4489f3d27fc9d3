import { expect, test } from 'vitest';
import { addDays } from '../values/calendar-date.ts';
import { BATCH_DEFAULTS } from './batch-fields.ts';
import { BATCH_WORK, needsWork } from './batch-work.ts';
import type { Batch } from './batch.ts';
import { verdictOf } from './verdict.ts';

const today = '2026-06-15';
const [PASSED, FAILED] = [true, false].map((pass) => ({ result: '97%', pass }));

function workOf(
  fields: Partial<Batch>,
  { isRecalled = false, requireCoa = false, isExpiringSoon = false, available = 10 } = {},
) {
  const batch = { ...BATCH_DEFAULTS, status: 'testing', expiryDate: '2028-01-01', ...fields } as Batch;
  const entry = { batch, verdict: verdictOf(batch, isRecalled, today), isExpiringSoon, available };
  return BATCH_WORK.filter((work) => needsWork(work, entry, { today, requireCoa }));
}

test('results are overdue after two weeks at the lab, while the batch could still be released', () => {
  const late = { labDispatchDate: addDays(today, -15) };
  expect(workOf(late)).toEqual(['results-overdue']);
  expect(workOf({ labReceiveDate: addDays(today, -15) })).toEqual(['results-overdue']);
  expect(workOf({ ...late, purity: { result: 'Pending', pass: false } })).toEqual(['results-overdue']);
  expect(workOf({ labDispatchDate: addDays(today, -14) })).toEqual([]);
  expect(workOf({})).toEqual([]);
  expect(workOf({ ...late, status: 'rejected' })).toEqual([]);
  expect(workOf({ ...late, expiryDate: addDays(today, -1) })).toEqual([]);
  expect(workOf(late, { isRecalled: true })).toEqual([]);
});

test('a batch is ready to approve once something good is back and the shop would allow it', () => {
  const back = { labDispatchDate: addDays(today, -40), purity: PASSED };
  expect(workOf(back)).toEqual(['ready-to-approve']);
  expect(workOf(back, { requireCoa: true })).toEqual([]);
  expect(workOf({ ...back, coaFile: 'file' }, { requireCoa: true })).toEqual(['ready-to-approve']);
  expect(workOf({ ...back, endotoxin: FAILED })).toEqual([]);
  expect(workOf({ ...back, status: 'approved' })).toEqual([]);
  expect(workOf(back, { isRecalled: true })).toEqual([]);
});

test('a batch that expires soon is work only while vials are left', () => {
  expect(workOf({ status: 'approved' }, { isExpiringSoon: true })).toEqual(['expiring-stock']);
  expect(workOf({ status: 'approved' }, { isExpiringSoon: true, available: 0 })).toEqual([]);
});
