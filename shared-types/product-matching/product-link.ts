import { z } from 'zod';
import { stampsField } from '../commands/stamps.ts';
import type { StoreLine } from '../store/store-order.ts';
import { rowBasics, rowId, wholeNumber } from '../values/fields.ts';
import { isSameDose, type Dose } from './doses.ts';
import { keyDosesOf } from './key-doses.ts';
import { titleOf } from './line-text.ts';
import { vialsEachIn } from './pack-size.ts';
import { readProductText, type ProductText } from './product-text.ts';

export const MAX_PRODUCT_KEY_LENGTH = 1000;
export const MAX_TITLE_LENGTH = 200;
export const MAX_BUNDLE_PRODUCTS = 20;
export const vialsEachField = wholeNumber('Vials', 1, 1000);

/** What one unit of a store product holds: one peptide, a kit of it, a bundle of several, or nothing with a batch. */
export const contentsField = z
  .array(
    z.object({
      peptideId: rowId,
      /** Null for as many as each line's own title says. */
      vials: vialsEachField.nullable(),
    }),
  )
  .max(MAX_BUNDLE_PRODUCTS)
  .refine(
    (contents) => new Set(contents.map(({ peptideId }) => peptideId)).size === contents.length,
    'A bundle lists each product once',
  );
export type Contents = z.infer<typeof contentsField>;

/** What a store product is, as a person confirmed it or brought it in. */
export const productLinkRow = z.object({
  ...rowBasics,
  productKey: z.string(),
  /** What the store called it when it was linked. */
  title: z.string(),
  contents: contentsField,
  stamps: stampsField,
});
export type ProductLink = z.infer<typeof productLinkRow>;

/** The keys under which a line may be linked, the one that wins first. */
export function keysOf(line: StoreLine): string[] {
  return [...(line.productId === undefined ? [] : [idKeyOf(line.productId)]), productKeyOf(line)];
}

export function idKeyOf(productId: number): string {
  return `id:${productId}`;
}

export function isLinkById({ productKey }: ProductLink): boolean {
  return productKey.startsWith('id:');
}

/** The first of a line's links that still fits it. */
export function linkInForce(
  line: StoreLine,
  linkOf: (productKey: string) => ProductLink | undefined,
): ProductLink | undefined {
  return keysOf(line)
    .map(linkOf)
    .find((link) => link && fitsTitle(link, titleOf(line)));
}

/** A shop can reuse a product for another dose or count, so a link holds only while the title agrees on both. */
export function fitsTitle({ title: linked, contents }: ProductLink, title: string): boolean {
  // A link's title may go on with a dose or a count that only the product's page shows.
  if (linked === '' || `${linked}, `.startsWith(`${clippedTitle(title)}, `)) return true;
  const [was, now] = [readProductText(linked), readProductText(title)];
  const [before, after] = [distinctDoses(was), distinctDoses(now)];
  const hasSameDoses =
    before.length === after.length &&
    before.every((dose, index) => after[index] && isSameDose(dose, after[index]));
  if (before.length > 0 && after.length > 0 && !hasSameDoses) return false;

  const [only, another] = contents;
  const saysNothing = after.length === 0 && !now.isPack && now.packSize === undefined;
  if (saysNothing || !only || only.vials === null) return true;
  if (another) return numbersIn(linked) === numbersIn(title);
  const count = vialsEachIn(now);
  return count === vialsEachIn(was) || (count === undefined ? only.vials > 1 : only.vials === count);
}

export function clippedTitle(title: string): string {
  return title.slice(0, MAX_TITLE_LENGTH).toWellFormed().trim();
}

/** In a bundle's title, any number may be a count. */
function numbersIn(title: string): string {
  return title.match(/\d+/g)?.join() ?? '';
}

function distinctDoses({ doses }: ProductText): Dose[] {
  return doses.filter((dose, index) => doses.findIndex((other) => isSameDose(dose, other)) === index);
}

/** Variations with no SKU of their own all carry their parent's, so the dose and attributes count too. */
export function productKeyOf(line: StoreLine): string {
  const product = line.sku ? `sku:${line.sku}` : `name:${line.name}`;
  const key = [product, keyDosesOf(line), ...line.attributes.toSorted()].join('|');
  return key.toLowerCase().slice(0, MAX_PRODUCT_KEY_LENGTH).toWellFormed().trim();
}

/** The id follows from the key (FNV-1a, 64 bits), so every device writes the same row for one product. */
export function linkIdOf(productKey: string): string {
  let hash = 0xcbf29ce484222325n;
  for (let index = 0; index < productKey.length; index++)
    hash = BigInt.asUintN(64, (hash ^ BigInt(productKey.charCodeAt(index))) * 0x100000001b3n);
  return `link.${hash.toString(36)}`;
}
