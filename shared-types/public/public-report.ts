import { z } from 'zod';
import { LAB_TESTS } from '../batches/lab-tests.ts';

const optionalText = z.string().nullable();

/** All that anyone without a session may learn about a lab report that has not been withdrawn. */
export const publicReport = z.object({
  reportNumber: optionalText,
  reportDate: optionalText,
  lot: optionalText.describe('The lot that the report prints'),
  labName: optionalText.describe('Null unless the shop shows lab names'),
  labResultsUrl: optionalText,
  fileUrl: optionalText.describe('Always serves a PDF'),
  previewUrl: optionalText.describe('A picture of its first page'),
  results: z.array(
    z.object({
      test: z.enum(LAB_TESTS),
      result: z.string(),
      pass: z.boolean(),
      limit: optionalText.describe('What the result was held to, such as "at least 95%"'),
      isSuperseded: z.boolean().describe("Another report's result stands for this test"),
    }),
  ),
});
export type PublicReport = z.infer<typeof publicReport>;
