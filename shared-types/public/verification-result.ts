import { z } from 'zod';
import { publicBatch } from './public-batch.ts';

const WITH_PROOF = "Only with the order's email or its packing slip";

/** One product of an order, or one batch that was asked for by its code. */
export const verificationResult = z.object({
  id: z.string(),
  /** Where the order came from. A batch asked for by its code is `direct`, and has no order. */
  source: z.enum(['woocommerce', 'coa', 'direct']),
  orderNumber: z.string().nullable(),
  orderDate: z
    .string()
    .nullable()
    .describe(`${WITH_PROOF}. With no order, the day on which the batch was created`),
  productName: z.string().nullable(),
  quantity: z.number().nullable().describe(WITH_PROOF),
  customerFirstName: z.string().nullable().describe(WITH_PROOF),
  notes: z.string().nullable().describe(WITH_PROOF),
  batch: publicBatch,
});
export type VerificationResult = z.infer<typeof verificationResult>;
