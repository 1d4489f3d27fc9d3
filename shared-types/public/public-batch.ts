import { z } from 'zod';
import { BATCH_STATUSES } from '../batches/batch-fields.ts';
import { LAB_TESTS } from '../batches/lab-tests.ts';
import { VERDICTS } from '../batches/verdict.ts';
import { DOSE_UNITS } from '../peptides/peptide.ts';
import { publicReport } from './public-report.ts';

const optionalText = z.string().nullable();

/** All that anyone without a session may learn about a batch. */
export const publicBatch = z.object({
  id: z.string(),
  batchCode: z.string(),
  verdict: z.enum(VERDICTS),
  failedTests: z
    .array(z.enum(LAB_TESTS))
    .describe('The tests that stand as failed. Any other whose pass flag is false was not done'),
  status: z.enum(BATCH_STATUSES),
  /** Two batches claimed this code, so the details may not be those of the customer's vial. */
  codeIsShared: z.boolean(),
  isPastExpiry: z.boolean(),
  recall: z.object({ publicNotice: z.string(), date: z.string() }).nullable(),
  peptide: z.object({
    name: z.string(),
    prefix: z.string(),
    dose: z.number(),
    doseUnit: z.enum(DOSE_UNITS),
    imageUrl: optionalText,
  }),
  manufactureDate: z.string(),
  expiryDate: z.string(),
  labDispatchDate: optionalText,
  labReceiveDate: optionalText,
  labResultsDate: optionalText,
  labResultsUrl: optionalText,
  labWebsiteUrl: optionalText,
  purityResult: optionalText,
  purityPass: z.boolean(),
  netContentResult: optionalText,
  netContentPass: z.boolean(),
  endotoxinResult: optionalText,
  endotoxinPass: z.boolean(),
  heavyMetalResult: optionalText,
  heavyMetalPass: z.boolean(),
  coaUrl: optionalText,
  qrCodeUrl: optionalText,
  reports: z.array(publicReport).describe('Newest first, without withdrawn ones'),
});
export type PublicBatch = z.infer<typeof publicBatch>;
