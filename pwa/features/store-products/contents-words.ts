import { productName } from '#shared-types/peptides/peptide.ts';
import type { Part } from '#shared-types/store/product-import.ts';

/** "10 × BPC-157 5mg", "Semax 10mg + Selank 10mg" or "Not a peptide". */
export function contentsWords(parts: readonly Part[]): string {
  const isCounted = ({ vials }: Part): boolean => vials !== null && (vials > 1 || parts.length > 1);
  return (
    parts.map((part) => `${isCounted(part) ? `${part.vials} × ` : ''}${productName(part)}`).join(' + ') ||
    'Not a peptide'
  );
}

export function kindOf(parts: readonly Part[]): 'Bundle' | 'Kit' | undefined {
  if (parts.length > 1) return 'Bundle';
  return (parts[0]?.vials ?? 1) > 1 ? 'Kit' : undefined;
}
