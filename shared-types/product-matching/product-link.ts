import { z } from 'zod';
import { stampsField } from '../commands/stamps.ts';
import type { StoreLine } from '../store/store-order.ts';
import { rowBasics, rowId } from '../values/fields.ts';
import { readLine } from './line-text.ts';

export const MAX_PRODUCT_KEY_LENGTH = 1000;

/** Which peptide a store product is, as a person confirmed it. With no peptide, it is something that has no batch. */
export const productLinkRow = z.object({
  ...rowBasics,
  productKey: z.string(),
  peptideId: rowId.nullable(),
  stamps: stampsField,
});
export type ProductLink = z.infer<typeof productLinkRow>;

/** Variations with no SKU of their own all carry their parent's, so the dose and attributes count too. */
export function productKeyOf(line: StoreLine): string {
  const product = line.sku ? `sku:${line.sku}` : `name:${line.name}`;
  const doses = readLine(line).doses.map(({ amount, unit }) => `${amount}${unit}`);
  const key = [product, doses.join('/'), ...line.attributes.toSorted()].join('|');
  return key.toLowerCase().slice(0, MAX_PRODUCT_KEY_LENGTH).toWellFormed().trim();
}

/** The id follows from the key (FNV-1a, 64 bits), so every device writes the same row for one product. */
export function linkIdOf(productKey: string): string {
  let hash = 0xcbf29ce484222325n;
  for (let index = 0; index < productKey.length; index++)
    hash = BigInt.asUintN(64, (hash ^ BigInt(productKey.charCodeAt(index))) * 0x100000001b3n);
  return `link.${hash.toString(36)}`;
}
