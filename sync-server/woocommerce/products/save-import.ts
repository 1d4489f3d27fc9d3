import { isSame } from '#shared-types/commands/edit.ts';
import { isLive } from '#shared-types/commands/row-source.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { formatDose } from '#shared-types/peptides/peptide.ts';
import { linkProduct, linkTo } from '#shared-types/product-matching/link-product.ts';
import { idKeyOf, linkIdOf, type Contents } from '#shared-types/product-matching/product-link.ts';
import { readProductText } from '#shared-types/product-matching/product-text.ts';
import { identityOf, type Part, type PrefixedProduct } from '#shared-types/store/product-import.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import type { Writer } from '../../data/writer.ts';
import { newPrefix } from './new-prefix.ts';
import type { PlannedProduct } from './plan-import.ts';

export interface Saved {
  products: PlannedProduct[];
  newPeptides: PrefixedProduct[];
}

/**
 * Adds the peptides and links of some planned products. The plan was made without the write lock, so this looks again
 * at each link and peptide: another import, or a person, may have come first.
 */
export async function saveProducts(writer: Writer, planned: readonly PlannedProduct[]): Promise<Saved> {
  const peptides = (await writer.rows.all('peptides')).filter(isLive);
  const ids = new Map(peptides.map((peptide) => [identityOf(peptide), peptide.id]));
  const saved: Saved = { products: [], newPeptides: [] };

  async function idOf({ peptideId, name, dose, doseUnit }: Part): Promise<string> {
    const product = { name, dose, doseUnit };
    const known = peptideId ?? ids.get(identityOf(product));
    if (known !== undefined) return known;
    const fields = { ...product, prefix: newPrefix(product, [...peptides, ...saved.newPeptides]) };
    const id = writer.stored.newId();
    await writer.run(createPeptide, { ...fields, id });
    ids.set(identityOf(product), id);
    saved.newPeptides.push(fields);
    return id;
  }

  for (const each of planned) {
    const productKey = idKeyOf(each.productId);
    const link = await writer.rows.get('productLinks', linkIdOf(productKey));
    if (link && isLive(link) && !isSame(link.stamps, each.seenLink?.stamps)) {
      saved.products.push({ ...each, state: 'known' });
    } else if (each.contents?.some(({ peptideId: id }) => id && !peptides.some((live) => live.id === id))) {
      saved.products.push({
        ...each,
        state: 'left',
        contents: null,
        reason: 'Its peptide was deleted here.',
      });
    } else {
      const contents: (Part & { peptideId: string })[] = [];
      for (const part of each.contents ?? []) contents.push({ ...part, peptideId: await idOf(part) });
      await writer.run(linkProduct, linkTo(productKey, linkTitleOf(each), onceEach(contents)));
      saved.products.push({ ...each, contents });
    }
  }
  return saved;
}

/** A link holds only for lines that give its title's dose. So an "any dose" variation is linked for one dose. */
function linkTitleOf({ title, product, contents }: PlannedProduct): string {
  const isAnyDose = product.openAttributes.length > 0 && readProductText(title).doses.length === 0;
  return [title, ...(isAnyDose ? (contents ?? []).map(formatDose) : [])].join(', ');
}

function onceEach(parts: Contents): Contents {
  return [...groupBy(parts, ({ peptideId }) => peptideId)].map(([peptideId, same]) => ({
    peptideId,
    vials:
      same.length === 1 ? (same[0]?.vials ?? null) : same.reduce((sum, { vials }) => sum + (vials ?? 1), 0),
  }));
}
