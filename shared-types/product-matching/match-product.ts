import { isLive, type RowSource } from '../commands/row-source.ts';
import type { Peptide } from '../peptides/peptide.ts';
import type { StoreLine } from '../store/store-order.ts';
import { fitOf, isSameProduct, skuPointsTo } from './product-fit.ts';
import { linkIdOf, productKeyOf, type ProductLink } from './product-link.ts';

/** Which peptide a store line is. An `untracked` line is something with no batch, such as a gift card. */
export interface ProductMatch {
  certainty: 'certain' | 'likely' | 'unknown' | 'untracked';
  /** Several are the choices of a likely line, or one certain product that was entered twice. */
  peptides: Peptide[];
}

export type Matcher = (line: StoreLine) => ProductMatch;

/** A link that a person confirmed wins over the line's text, unless its peptide has since been deleted. */
export function matchProduct(
  line: StoreLine,
  peptides: readonly Peptide[],
  link?: ProductLink,
): ProductMatch {
  if (link?.peptideId === null) return { certainty: 'untracked', peptides: [] };
  const linked = peptides.find(({ id }) => id === link?.peptideId);
  if (linked)
    return { certainty: 'certain', peptides: peptides.filter((each) => isSameProduct(each, linked)) };

  const certain = peptides.filter((peptide) => fitOf(line, peptide) === 'certain');
  const [first] = certain;
  if (first) {
    const isOneProduct = certain.every((each) => isSameProduct(each, first));
    return { certainty: isOneProduct ? 'certain' : 'likely', peptides: certain };
  }
  const likely = peptides.filter((peptide) => fitOf(line, peptide) === 'likely');
  const bySku = likely.length > 1 ? likely.filter((peptide) => skuPointsTo(line, peptide)) : likely;
  return { certainty: likely.length > 0 ? 'likely' : 'unknown', peptides: bySku.length > 0 ? bySku : likely };
}

/** Matches against a whole catalogue, working out each store product once. */
export function matcherFor(peptides: readonly Peptide[], links: readonly ProductLink[]): Matcher {
  const linksByKey = new Map(links.map((link) => [link.productKey, link]));
  const matches = new Map<string, ProductMatch>();
  return (line) => {
    const key = JSON.stringify([line.name, line.sku, line.attributes]);
    const match = matches.get(key) ?? matchProduct(line, peptides, linksByKey.get(productKeyOf(line)));
    matches.set(key, match);
    return match;
  };
}

/** The same matcher, for a few lines, read by key. */
export async function readMatcher(source: RowSource, lines: readonly StoreLine[]): Promise<Matcher> {
  const links: ProductLink[] = [];
  for (const line of lines) {
    const link = await source.get('productLinks', linkIdOf(productKeyOf(line)));
    if (link) links.push(link);
  }
  return matcherFor(lines.length > 0 ? (await source.all('peptides')).filter(isLive) : [], links);
}

export function isMatchFor({ peptides }: ProductMatch, peptideId: string | undefined): boolean {
  return peptides.some(({ id }) => id === peptideId);
}
