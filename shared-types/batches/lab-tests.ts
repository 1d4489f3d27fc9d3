import { z } from 'zod';
import { text } from '../values/fields.ts';

export const LAB_TESTS = ['purity', 'netContent', 'endotoxin', 'heavyMetal'] as const;
export type LabTestName = (typeof LAB_TESTS)[number];

export const LAB_TEST_LABELS: Record<LabTestName, string> = {
  purity: 'Purity',
  netContent: 'Net Content',
  endotoxin: 'Endotoxin',
  heavyMetal: 'Heavy Metal',
};

/** One field, so that a merge can never pair one tablet's result with another's flag. */
export const labTest = z.object({
  result: text('A lab result', 200),
  pass: z.boolean('A pass flag must be true or false'),
});
export type LabTest = z.infer<typeof labTest>;
export type LabOutcome = 'passed' | 'failed' | 'untested';

export const NOT_TESTED: LabTest = { result: '', pass: false };

export function labOutcome({ result, pass }: LabTest): LabOutcome {
  if (pass) return 'passed';
  return result === '' ? 'untested' : 'failed';
}

export function failedTests(batch: Record<LabTestName, LabTest>): LabTestName[] {
  return LAB_TESTS.filter((name) => labOutcome(batch[name]) === 'failed');
}
