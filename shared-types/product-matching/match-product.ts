import type { Peptide } from '../peptides/peptide.ts';
import type { StoreLine } from '../store/store-order.ts';
import { fitOf, isSameProduct, skuPointsTo, unlessAnother } from './product-fit.ts';

/** Which peptide a store line is. An `untracked` line is something with no batch, such as a gift card. */
export interface ProductMatch {
  certainty: 'certain' | 'likely' | 'unknown' | 'untracked';
  /** Several are the choices of a likely line, or one certain product that was entered twice. */
  peptides: Peptide[];
}

/** By the line's own words. */
export function matchProduct(line: StoreLine, peptides: readonly Peptide[]): ProductMatch {
  const certain = peptides.filter((peptide) => fitOf(line, peptide) === 'certain');
  const [first] = certain;
  if (first) {
    const isOneProduct = certain.every((each) => isSameProduct(each, first));
    return { certainty: isOneProduct ? 'certain' : 'likely', peptides: certain };
  }
  const close = peptides.filter((peptide) => fitOf(line, peptide) === 'likely');
  const likely = close.length > 0 ? unlessAnother(line, close, peptides) : close;
  const bySku = likely.length > 1 ? likely.filter((peptide) => skuPointsTo(line, peptide)) : likely;
  return { certainty: likely.length > 0 ? 'likely' : 'unknown', peptides: bySku.length > 0 ? bySku : likely };
}

export function isMatchFor({ peptides }: ProductMatch, peptideId: string | undefined): boolean {
  return peptides.some(({ id }) => id === peptideId);
}
