import { z } from 'zod';
import { peptideFields } from '../peptides/peptide.ts';
import { doseOf } from '../product-matching/doses.ts';
import { MAX_BUNDLE_PRODUCTS, vialsEachField } from '../product-matching/product-link.ts';
import { readProductText } from '../product-matching/product-text.ts';
import { rowId } from '../values/fields.ts';

export const PRODUCT_IMPORT_PATH = '/api/woocommerce/import-products';
export const MAX_STORE_PRODUCTS = 5000;

export const namedProduct = peptideFields.pick({ name: true, dose: true, doseUnit: true });
const prefixedProduct = namedProduct.extend({ prefix: peptideFields.shape.prefix });
export type PrefixedProduct = z.infer<typeof prefixedProduct>;
export type NamedProduct = z.infer<typeof namedProduct>;

/** So many vials of a peptide. With no id it is the peptide of that name and dose, which is added if there is none. */
const part = namedProduct.extend({ peptideId: rowId.optional(), vials: vialsEachField.nullable() });
export type Part = z.infer<typeof part>;

const answer = z.object({
  productId: z.int('productId must be a whole number'),
  contents: z
    .array(part.extend({ vials: vialsEachField }))
    .max(MAX_BUNDLE_PRODUCTS)
    .nullable()
    .describe('Empty for what is not a peptide. Null leaves the product unlinked'),
  replacesLink: z.boolean().optional().describe('Corrects a product that is already linked'),
});
export type Answer = z.infer<typeof answer>;

/** Strict, so that a misspelt `dryRun` saves nothing. */
export const productImportRequest = z.strictObject({
  dryRun: z.boolean('dryRun must be true or false').default(false),
  answers: z.array(answer).max(MAX_STORE_PRODUCTS).default([]),
});
export type ProductImportRequest = z.infer<typeof productImportRequest>;

const importedProduct = z.object({
  productId: z.int().describe("The store's id of the variation, or else of the product"),
  title: z.string(),
  sku: z.string(),
  state: z
    .enum(['new', 'known', 'left'])
    .describe('This import links it; it was linked before; or it is left unlinked, for `reason`'),
  contents: z.array(part).nullable(),
  reason: z.string(),
  suggestions: z.array(z.array(part)).describe('What one that is left may be'),
});
export type ImportedProduct = z.infer<typeof importedProduct>;

export const productImportReply = z.object({
  isFinished: z.boolean(),
  progress: z.string(),
  products: z.array(importedProduct),
  newPeptides: z.array(prefixedProduct),
  picturesAdded: z.int(),
  pictureProblems: z.array(z.object({ peptide: z.string(), reason: z.string() })),
});
export type ProductImportReply = z.infer<typeof productImportReply>;

/** Unless it says so, an answer never replaces a link, which someone may have made since the preview. */
export function withAnswers<Product extends ImportedProduct>(
  products: readonly Product[],
  answers: readonly Answer[],
): Product[] {
  const byId = new Map(answers.map((each) => [each.productId, each]));
  return products.map((product) => {
    const { contents, replacesLink } = byId.get(product.productId) ?? {};
    if (contents === undefined || (product.state === 'known' && !(contents && replacesLink))) return product;
    return contents
      ? { ...product, state: 'new', contents, reason: '' }
      : { ...product, state: 'left', contents: null, reason: product.reason || 'You left it out.' };
  });
}

/** The same for every way of writing one product. A name's own doses (a blend's ratio) and its pack count too. */
export function identityOf(product: NamedProduct): string {
  const { words, doses, isPack, packSize = 1 } = readProductText(product.name);
  const amounts = [...doses, doseOf(product)].map(({ amount, unit }) => amount.toFixed(3) + unit);
  return [
    words.join('') || product.name,
    ...amounts,
    ...(isPack || packSize > 1 ? ['kit', packSize] : []),
  ].join(' ');
}

/** The peptides that these products need and the catalogue lacks, once each. */
export function peptidesToAdd(products: readonly ImportedProduct[]): NamedProduct[] {
  const missing = new Map<string, NamedProduct>();
  const wanted = products.flatMap(({ state, contents }) => (state === 'new' ? (contents ?? []) : []));
  for (const { peptideId, name, dose, doseUnit } of wanted) {
    const identity = identityOf({ name, dose, doseUnit });
    if (peptideId === undefined && !missing.has(identity)) missing.set(identity, { name, dose, doseUnit });
  }
  return [...missing.values()];
}
