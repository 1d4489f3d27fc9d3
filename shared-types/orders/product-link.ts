import { z } from 'zod';
import { rowBasics, rowId } from '../values/fields.ts';

/** A person's word on which peptide a store product is. */
export const productLinkRow = z.object({ ...rowBasics, productKey: z.string(), peptideId: rowId });
export type ProductLink = z.infer<typeof productLinkRow>;
