import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { mustGet } from '../commands/store.ts';
import { productName } from '../peptides/peptide.ts';
import { requiredText, rowId, text } from '../values/fields.ts';
import { linkIdOf, MAX_PRODUCT_KEY_LENGTH, productKeyOf } from './product-link.ts';
import type { StoreLine } from './store-order.ts';

const MAX_LINE_NAME_LENGTH = 200;

const linkInput = z
  .object({
    id: rowId,
    productKey: requiredText('Store product', MAX_PRODUCT_KEY_LENGTH),
    /** Only for the wording of a conflict. */
    lineName: text('Line name', MAX_LINE_NAME_LENGTH),
    peptideId: rowId.nullable(),
  })
  .refine(({ id, productKey }) => id === linkIdOf(productKey), 'The id is not that of this store product');

/** Remembers, or corrects, which peptide a store product is. */
export const linkProduct = defineCommand({
  name: 'orders.linkProduct',
  title: 'Confirm a store product',
  input: linkInput,
  async run(store, input) {
    const { id, productKey, peptideId, lineName } = input;
    const peptide = peptideId === null ? undefined : await mustGet(store, 'peptides', peptideId);
    const existing = await store.get('productLinks', id);
    if (!existing) return void store.create('productLinks', { id, productKey, peptideId });

    const current = existing.peptideId ?? 'none';
    if (store.asSeen('peptide', current) === current || existing.peptideId === peptideId)
      return store.put('productLinks', { ...existing, peptideId });

    const keptPeptide = existing.peptideId === null ? undefined : await store.get('peptides', current);
    const [kept, other] = [keptPeptide, peptide].map((each) =>
      each ? productName(each) : 'no batch needed',
    );
    store.flag({
      kind: 'conflict',
      table: 'productLinks',
      rowId: id,
      message: `Two devices confirmed the store's “${lineName}”, one as ${kept} and one as ${other}. The first was kept.`,
      fix: { label: `Use ${other}`, steps: [{ name: 'orders.linkProduct', input }] },
    });
  },
});

export function linkFor(line: StoreLine, peptideId: string | null): z.input<typeof linkInput> {
  const productKey = productKeyOf(line);
  const lineName = line.name.slice(0, MAX_LINE_NAME_LENGTH).toWellFormed();
  return { id: linkIdOf(productKey), productKey, lineName, peptideId };
}
