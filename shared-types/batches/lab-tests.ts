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

/** What labs and people write for a test that has not been done. "Not detected" and "None" are results. */
export const NOT_DONE =
  /^[([]?(not[ -](yet )?(requested|ordered|tested|performed|done|run|analy[sz]ed|measured|required|reported)( yet)?|untested|no (test|results?)( yet)?|(results? |test |lab )?pending( results?| test| lab)?|awaiting( lab)?( results?)?|in progress|to follow|tb[acd]|n\/?[rt])[)\]]?\.?$/i;

/** As good as an empty result. */
const BLANK = /^(\p{Pd}*|n[./]? ?a\.?|not (applicable|available))$/iu;

/** A result such as "Not tested" counts as untested, whatever the pass flag says. */
export function labOutcome({ result, pass }: LabTest): LabOutcome {
  const words = result.trim().replace(/\s+/g, ' ');
  if (NOT_DONE.test(words)) return 'untested';
  if (pass) return 'passed';
  return BLANK.test(words) ? 'untested' : 'failed';
}

const FIGURE = /\d+(\.\d+)?/;
const MORE_IS_BETTER: LabTestName[] = ['purity', 'netContent'];

/** Whether a flag still holds once the result has changed. A pass was given to one figure, and covers no worse one. */
export function keepsOutcome(name: LabTestName, held: LabTest, result: string): boolean {
  const [before, after] = [held.result, result.trim()];
  if (!held.pass || before === '' || before === after) return true;
  if (labOutcome({ result, pass: false }) === 'untested') return true;
  const gain = Number(FIGURE.exec(after)?.[0]) - Number(FIGURE.exec(before)?.[0]);
  const isNoWorse = MORE_IS_BETTER.includes(name) ? gain >= 0 : gain <= 0;
  return isNoWorse && before.replace(FIGURE, '') === after.replace(FIGURE, '');
}

export function failedTests(batch: Record<LabTestName, LabTest>): LabTestName[] {
  return LAB_TESTS.filter((name) => labOutcome(batch[name]) === 'failed');
}

/** Whether an edit of this field would fail a test that has not failed. Where edits cross, that one wins. */
export function isNewFailure(held: Record<LabTestName, LabTest>, field: string, arriving: unknown): boolean {
  const test = LAB_TESTS.find((name) => name === field);
  return (
    test !== undefined && labOutcome(arriving as LabTest) === 'failed' && labOutcome(held[test]) !== 'failed'
  );
}

/** Kept, because making one takes a twentieth of a verify page. */
let listFormat: Intl.ListFormat | undefined;

/** "the Purity test", "the Purity and Endotoxin tests" */
export function nameTests(names: readonly LabTestName[]): string {
  listFormat ??= new Intl.ListFormat('en-US');
  const listed = listFormat.format(names.map((name) => LAB_TEST_LABELS[name]));
  return `the ${listed} test${names.length > 1 ? 's' : ''}`;
}
