import { titleOf } from '#shared-types/product-matching/line-text.ts';
import { readProductText } from '#shared-types/product-matching/product-text.ts';
import type { StoreLine } from '#shared-types/store/store-order.ts';
import { attributesOf, type RawAttribute } from '../orders/line-attributes.ts';
import { plainText, textOfHtml } from '../orders/plain-text.ts';
import { fieldsOf, idOf, listOf } from '../orders/read-order.ts';

export const PRODUCT_FIELDS = 'id,name,type,status,sku,virtual,attributes,images,variations';
export const VARIATION_FIELDS = 'id,status,sku,virtual,attributes,image';

/** A simple product or a variation. */
export interface StoreProduct {
  /** As an order would hold it, except that the name never lists the attributes. */
  line: StoreLine & { productId: number };
  /** With a dose or a count that only its page shows. */
  title: string;
  type: string;
  /** A private product is no draft: staff can order it, and older orders hold it. */
  isDraft: boolean;
  isVirtual: boolean;
  /** The attributes that this variation leaves to the customer: "Any Dose" in the store's words. */
  openAttributes: string[];
  pictureUrl: string;
}

/** These are never a line of an order: they lead to other products, or to another site. */
const NEVER_ORDERED = new Set(['grouped', 'external']);
const MEASURE = /\b(?:dos(?:e|age)|strength|size|amount|contents?|quantity|vials|pack|mg|mcg|iu)\b/i;

export function variationIdsOf(product: unknown): number[] {
  return Object.values(fieldsOf(fieldsOf(product).variations)).flatMap((id) => idOf({ id }) ?? []);
}

export function storeProductsOf(raw: unknown, variations: unknown[]): StoreProduct[] {
  const product = fieldsOf(raw);
  const type = plainText(product.type, 40);
  if (NEVER_ORDERED.has(type)) return [];
  const isVariable = type.startsWith('variable') || variations.length > 0;
  const attributes = listOf(product.attributes);
  const varied = isVariable ? attributes.filter(({ variation }) => variation === true) : [];
  const fixed = attributes.filter((attribute) => !varied.includes(attribute));

  return (isVariable ? variations.map(fieldsOf) : [product]).flatMap((own) => {
    const productId = idOf(own);
    if (productId === undefined) return [];
    const chosen = (isVariable ? listOf(own.attributes) : [])
      .map(({ name, option }) => ({ name, value: option }))
      .filter(({ value }) => plainText(value, 100) !== '');
    const line = {
      id: productId,
      productId,
      name: textOfHtml(product.name, 300),
      sku: plainText(own.sku, 100),
      ...attributesOf(chosen),
      quantity: 1,
    };
    const open = varied.filter(({ name }) => !chosen.some((each) => each.name === name));
    const picture = [fieldsOf(own.image), ...listOf(product.images)].find(idOf);
    return {
      line,
      title: withMeasures(titleOf(line), fixed.flatMap(asOnlyOption)),
      type,
      isDraft: [product, own].some(({ status }) => status !== 'publish' && status !== 'private'),
      isVirtual: own.virtual === true,
      openAttributes: open.map(({ name }) => textOfHtml(name, 100)),
      pictureUrl: plainText(picture?.src, 2000),
    };
  });
}

function asOnlyOption({ name, options }: Record<string, unknown>): RawAttribute[] {
  const [value, ...others] = Object.values(fieldsOf(options));
  return others.length === 0 && MEASURE.test(plainText(name, 100)) ? [{ name, value }] : [];
}

/** Adds the doses or the count that a title lacks. Other attributes, such as purity, say nothing of what it is. */
function withMeasures(title: string, fixed: RawAttribute[]): string {
  const { attributes, withUnits = attributes } = attributesOf(fixed);
  const { doses, packSize } = readProductText(title);
  const measures = withUnits.filter((value) => {
    const own = readProductText(value);
    const isPack = own.isPack || own.packSize !== undefined;
    if (own.words.length > 0) return false;
    return own.doses.length > 0 ? doses.length === 0 : isPack && packSize === undefined;
  });
  return [title, ...measures].join(', ');
}
