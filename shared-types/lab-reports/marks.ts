import {
  keepsOutcome,
  LAB_TEST_LABELS,
  labOutcome,
  type LabTest,
  type LabTestName,
} from '../batches/lab-tests.ts';
import { Refusal } from '../commands/refusal.ts';
import { contentsIn } from './contents.ts';
import { endotoxinsIn, puritiesIn, withoutLimitWords, type Span } from './figures.ts';
import { describeLimit, type Limit, type Limits } from './limits.ts';

export type Mark = 'passed' | 'failed';

/** Covers the rounding of a unit's conversion. */
const SLACK = 1e-9;
const SAYS_FAILED = /fail|reject|\boos\b|(out of|below) spec|(not|non)[ -]?(pass|conform|compl|meet)/i;

/** The mark that the limit gives a result. The worst vial counts. Undefined where only a person can tell. */
export function markOf(test: LabTestName, result: string, limits: Limits): Mark | undefined {
  const limit = limits[test];
  if (!limit) return undefined;
  const margins = marginsOf(test, result, limit);
  if (margins.some(({ high }) => high < -SLACK)) return 'failed';
  // A figure that was set aside as a limit may have been the result, so none of those may fall short either.
  const literal = marginsOf(test, withoutLimitWords(result), limit);
  const isWithin = margins.length > 0 && [...margins, ...literal].every(({ low }) => low >= -SLACK);
  return isWithin && !SAYS_FAILED.test(result) ? 'passed' : undefined;
}

/** How far each figure is on the good side of the limit. */
function marginsOf(test: LabTestName, result: string, { bound, unit, label }: Limit): Span[] {
  if (test === 'endotoxin')
    return endotoxinsIn(result, unit).map(({ low, high }) => ({ low: bound - high, high: bound - low }));
  const figures = label ? contentsIn(result, label) : puritiesIn(result);
  return figures.map(({ low, high }) => ({ low: low - bound, high: high - bound }));
}

export function isPassOutsideLimit(test: LabTestName, { result, pass }: LabTest, limits: Limits): boolean {
  return pass && markOf(test, result, limits) === 'failed';
}

export function passRefusal(test: LabTestName, result: string, limits: Limits): Refusal {
  const limit = describeLimit(test, limits[test] as Limit);
  return new Refusal(
    'invalid',
    `${LAB_TEST_LABELS[test]} “${result}” cannot be marked as passed: the limit is ${limit}`,
    test,
  );
}

/** Whether a person failed this result, rather than the limit. */
function isOwnFailure(test: LabTestName, held: LabTest, limits: Limits): boolean {
  return labOutcome(held) === 'failed' && markOf(test, held.result, limits) !== 'failed';
}

/** The pass flag of a result that comes with none, in place of `held`. Undefined if a person must say. */
export function impliedPass(
  test: LabTestName,
  result: string,
  held: LabTest,
  limits: Limits,
): boolean | undefined {
  if (result.trim() === held.result) return held.pass;
  if (isOwnFailure(test, held, limits)) return false;
  const mark = markOf(test, result, limits);
  if (mark) return mark === 'passed';
  return keepsOutcome(test, held, result) ? held.pass : undefined;
}
