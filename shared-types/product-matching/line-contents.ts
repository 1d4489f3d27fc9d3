import { isLive, type RowSource } from '../commands/row-source.ts';
import type { Peptide } from '../peptides/peptide.ts';
import type { StoreLine } from '../store/store-order.ts';
import { groupBy } from '../values/group-by.ts';
import { readLine } from './line-text.ts';
import { matchProduct, type ProductMatch } from './match-product.ts';
import { isCountUnsure } from './pack-size.ts';
import { isSameProduct } from './product-fit.ts';
import { keysOf, linkIdOf, linkInForce, type ProductLink } from './product-link.ts';
import { readProductText } from './product-text.ts';

/** One product in a line, and how many vials of it each unit ordered holds. */
export interface LineProduct {
  match: ProductMatch;
  vialsEach: number;
  /** It may be a kit, and nobody has said of how many. It is then never certain, and `vialsEach` is a guess. */
  isUncounted: boolean;
}

/** At least one product for every line, and several for a bundle. */
export type Matcher = (line: StoreLine) => LineProduct[];

type LinkOf = (productKey: string) => ProductLink | undefined;

/** A link wins over the line's text, while it fits the line and none of its peptides is deleted. */
export function productsOf(
  line: StoreLine,
  peptides: readonly Peptide[],
  linkOf: LinkOf = () => undefined,
): LineProduct[] {
  const link = linkInForce(line, linkOf);
  const text = readLine(line);
  if (link?.contents.length === 0)
    return [
      { match: { certainty: 'untracked', peptides: [] }, vialsEach: text.packSize ?? 1, isUncounted: false },
    ];
  const linked = (link?.contents ?? []).map(({ peptideId, vials }) => {
    const peptide = peptides.find(({ id }) => id === peptideId);
    return { alike: peptide ? peptides.filter((each) => isSameProduct(each, peptide)) : [], vials };
  });
  if (linked.length === 0 || linked.some(({ alike }) => alike.length === 0)) {
    // A title with no count says nothing against the several vials that its lapsed link held.
    const heldSeveral = keysOf(line).some((key) => vialsLinked(linkOf(key)) > 1);
    return [countedByTitle(line, matchProduct(line, peptides), heldSeveral && text.packSize === undefined)];
  }
  return [...groupBy(linked, ({ alike }) => alike[0]).values()].map((parts) => {
    const match: ProductMatch = { certainty: 'certain', peptides: parts[0]?.alike ?? [] };
    if (parts.every(({ vials }) => vials === null)) return countedByTitle(line, match);
    return { match, vialsEach: parts.reduce((sum, { vials }) => sum + (vials ?? 1), 0), isUncounted: false };
  });
}

function countedByTitle(line: StoreLine, match: ProductMatch, isInDoubt = false): LineProduct {
  const text = readLine(line);
  // A shop may keep its kits as a product of their own, and count them whole.
  const isWholeKit =
    match.peptides.length > 0 && match.peptides.every(({ name }) => isCountUnsure(readProductText(name)));
  const isUncounted = isInDoubt || (isCountUnsure(text) && !isWholeKit);
  const certainty = isUncounted && match.certainty === 'certain' ? 'likely' : match.certainty;
  return { match: { ...match, certainty }, vialsEach: text.packSize ?? 1, isUncounted };
}

function vialsLinked(link: ProductLink | undefined): number {
  return (link?.contents ?? []).reduce((sum, { vials }) => sum + (vials ?? 1), 0);
}

/** Matches against a whole catalogue, working out each store product once. */
export function matcherFor(peptides: readonly Peptide[], links: readonly ProductLink[]): Matcher {
  const linksByKey = new Map(links.map((link) => [link.productKey, link]));
  const known = new Map<string, LineProduct[]>();
  return (line) => {
    const key = JSON.stringify([line.productId, line.name, line.sku, line.attributes, line.withUnits]);
    const products = known.get(key) ?? productsOf(line, peptides, (productKey) => linksByKey.get(productKey));
    known.set(key, products);
    return products;
  };
}

/** The same matcher, for a few lines, read by key. */
export async function readMatcher(source: RowSource, lines: readonly StoreLine[]): Promise<Matcher> {
  const links: ProductLink[] = [];
  for (const key of lines.flatMap(keysOf)) {
    const link = await source.get('productLinks', linkIdOf(key));
    if (link && isLive(link)) links.push(link);
  }
  return matcherFor(lines.length > 0 ? (await source.all('peptides')).filter(isLive) : [], links);
}
