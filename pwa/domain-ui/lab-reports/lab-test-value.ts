import {
  LAB_TEST_LABELS,
  labOutcome,
  type LabOutcome,
  type LabTest,
  type LabTestName,
} from '#shared-types/batches/lab-tests.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import type { Limits } from '#shared-types/lab-reports/limits.ts';
import { markOf } from '#shared-types/lab-reports/marks.ts';

/** A lab test as a form holds it. */
export interface LabTestValue {
  result: string;
  outcome: LabOutcome;
  /** What the person, or the lab's own mark, said. `untested` if neither has. A stored result has none until it is touched. */
  chosen?: LabOutcome;
}

/** With this result, marked by the limit where it can tell. A person's Failed stands. */
export function remarked(
  test: LabTestName,
  value: LabTestValue,
  result: string,
  limits: Limits,
): LabTestValue {
  const chosen =
    value.chosen ?? (markOf(test, value.result, limits) === value.outcome ? 'untested' : value.outcome);
  return { result, chosen, outcome: chosen === 'failed' ? chosen : (markOf(test, result, limits) ?? chosen) };
}

/** What is stored must read back as the outcome that was chosen, so a mismatch is refused and never guessed at. */
export function labTestFrom(name: LabTestName, { result, outcome }: LabTestValue): LabTest {
  const test = { result: result.trim(), pass: outcome === 'passed' };
  if (labOutcome(test) === outcome) return test;
  const label = LAB_TEST_LABELS[name];
  const messages: Record<LabOutcome, string> = {
    failed: `Enter the result that ${label} failed with`,
    passed: `“${test.result}” means that ${label} was not tested, so it cannot have passed`,
    untested: `Choose whether ${label} passed or failed`,
  };
  throw new Refusal('invalid', messages[outcome], name);
}
