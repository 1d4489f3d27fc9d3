import { z } from 'zod';
import { publicBatch } from './public-batch.ts';

/** One product of an order, or one batch that was asked for by its code. */
export const verificationResult = z.object({
  id: z.string(),
  /** Where the order came from. A batch asked for by its code is `direct`, and has no order. */
  source: z.enum(['woocommerce', 'coa', 'direct']),
  orderNumber: z.string().nullable(),
  /** The day of the order or, when there is none, the day on which the batch was created. */
  orderDate: z.string(),
  productName: z.string().nullable(),
  quantity: z.number().nullable(),
  /** Only with the order's email or its packing slip. */
  customerFirstName: z.string().nullable(),
  /** Only with the order's email or its packing slip. */
  notes: z.string().nullable(),
  batch: publicBatch,
});
export type VerificationResult = z.infer<typeof verificationResult>;
