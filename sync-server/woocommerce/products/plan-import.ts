import { setImmediate as letOthersRun } from 'node:timers/promises';
import { isLive } from '#shared-types/commands/row-source.ts';
import type { Peptide } from '#shared-types/peptides/peptide.ts';
import { titleOf } from '#shared-types/product-matching/line-text.ts';
import { isCountUnsure } from '#shared-types/product-matching/pack-size.ts';
import {
  fitsTitle,
  idKeyOf,
  isLinkById,
  productKeyOf,
  type ProductLink,
} from '#shared-types/product-matching/product-link.ts';
import { readProductText } from '#shared-types/product-matching/product-text.ts';
import type { ImportedProduct, Part } from '#shared-types/store/product-import.ts';
import { PeptideFinder } from './peptide-finder.ts';
import { readProduct } from './read-product.ts';
import type { TitleReading } from './read-title.ts';
import type { StoreProduct } from './store-product.ts';

export interface PlannedProduct extends ImportedProduct {
  product: StoreProduct;
  /** The link by id that it had when this was planned. An answer may replace that one, and no other. */
  seenLink?: ProductLink;
}

type Outcome = Pick<PlannedProduct, 'state' | 'contents' | 'reason' | 'suggestions' | 'seenLink'>;

const SETTLED = { reason: '', suggestions: [] };

/** What to do with each of the store's products. It links only what it can read for certain. */
export async function planImport(
  products: readonly StoreProduct[],
  peptides: readonly Peptide[],
  allLinks: readonly ProductLink[],
): Promise<PlannedProduct[]> {
  const finder = new PeptideFinder(peptides);
  const links = new Map(allLinks.filter(isLive).map((link) => [link.productKey, link]));
  const liveIds = new Set(peptides.filter(isLive).map(({ id }) => id));
  for (const link of links.values()) if (isLinkById(link)) finder.learn(link.title, link.contents);

  const outcomes = new Map<StoreProduct, Outcome>();
  for (const product of products) {
    const outcome = fromLinks(product, links, finder, liveIds);
    if (outcome) outcomes.set(product, outcome);
  }

  // The plainest title names a peptide. What one adds can settle another, so those in doubt are tried again.
  let open = products
    .filter((product) => !outcomes.has(product))
    .map((product) => ({ product, reading: readProduct(product) }))
    .sort((a, b) => plainnessOf(a.reading) - plainnessOf(b.reading));
  for (let count = Infinity; open.length < count;) {
    count = open.length;
    for (const { product, reading } of open) {
      outcomes.set(product, fromTitle(reading, finder));
      await letOthersRun();
    }
    open = open.filter(({ product }) => outcomes.get(product)?.state === 'left');
  }
  return products.flatMap((product) => {
    const outcome = outcomes.get(product);
    const { productId, sku } = product.line;
    return outcome ? { productId, title: product.title, sku, product, ...outcome } : [];
  });
}

/** What a person, or an earlier import, has already said of it. */
function fromLinks(
  product: StoreProduct,
  links: Map<string, ProductLink>,
  finder: PeptideFinder,
  liveIds: Set<string>,
): Outcome | undefined {
  const { line, title } = product;
  const byId = links.get(idKeyOf(line.productId));
  const isDeleted = ({ contents }: ProductLink): boolean =>
    contents.some(({ peptideId }) => !liveIds.has(peptideId));
  const leftFor = (reason: string, link: ProductLink): Outcome => {
    const outcome = fromTitle({ ...readProduct(product), doubt: reason }, finder);
    return link === byId ? { ...outcome, seenLink: link } : outcome;
  };
  if (byId && isDeleted(byId)) return leftFor('Its peptide was deleted here.', byId);
  if (byId) {
    return fitsTitle(byId, title)
      ? { state: 'known', contents: finder.partsOf(byId.contents), seenLink: byId, ...SETTLED }
      : leftFor(`The store has changed it since it was linked as “${byId.title}”.`, byId);
  }
  if (product.openAttributes.length > 0) return undefined;

  // An order's line may or may not list the attributes after the name, and a plugin may add to them.
  const names = [line.name, `${line.name} - ${line.attributes.join(', ')}`];
  const keys = names.map((name) => productKeyOf({ ...line, name }));
  const confirmed = keys.map((key) => links.get(key)).find(Boolean);
  if (!confirmed) {
    const similar = [...links.values()].find(({ productKey }) =>
      keys.some((key) => isWithin(key, productKey)),
    );
    return similar && leftFor('It was confirmed on an order that had other options.', similar);
  }
  if (isDeleted(confirmed)) return leftFor('Its peptide was deleted here.', confirmed);
  if (!fitsTitle(confirmed, titleOf(line)))
    return leftFor(`The store has changed it since it was confirmed as “${confirmed.title}”.`, confirmed);
  if (confirmed.contents.some(({ vials }) => vials === null) && isCountUnsure(readProductText(title)))
    return leftFor('It was confirmed with no count of its vials.', confirmed);
  finder.learn(title, confirmed.contents);
  return { state: 'new', contents: finder.partsOf(confirmed.contents), ...SETTLED };
}

/** Whether the other key is of the same product and dose, with more attributes. */
function isWithin(key: string, other: string): boolean {
  const [product, doses, ...attributes] = key.split('|');
  const start = `${product}|${doses}|`;
  return (
    other.startsWith(start) && attributes.every((each) => other.slice(start.length).split('|').includes(each))
  );
}

function fromTitle({ parts, otherParts, doubt }: TitleReading, finder: PeptideFinder): Outcome {
  const findings = parts?.map((read) => ({ read, ...finder.find(read) })) ?? [];
  const reason = doubt ?? findings.find((finding) => finding.doubt)?.doubt;
  if (reason === undefined) {
    for (const { read, part } of findings) finder.accept(read, part);
    return { state: 'new', contents: findings.map(({ part }) => part), ...SETTLED };
  }
  const suggestions: Part[][] = parts ? [findings.map(({ part }) => part)] : [];
  if (otherParts) suggestions.unshift(otherParts.map((read) => finder.find(read).part));
  else if (findings.some(({ asRead }) => asRead))
    suggestions.push(findings.map(({ part, asRead }) => asRead ?? part));
  return { state: 'left', contents: null, reason, suggestions };
}

/** Single products before bundles, short names before long ones, and small doses before large. */
function plainnessOf({ parts }: TitleReading): number {
  const [first, ...others] = parts ?? [];
  return others.length * 1000 + (first ? first.name.length - 1 / (1 + first.dose) : 0);
}
