import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { stampedBy } from '../commands/stamps.ts';
import { mustGet } from '../commands/transaction.ts';
import { followOrder } from '../orders/find-order.ts';
import { productName } from '../peptides/peptide.ts';
import type { StoreLine } from '../store/store-order.ts';
import { requiredText, rowId, text } from '../values/fields.ts';
import { linkIdOf, MAX_PRODUCT_KEY_LENGTH, productKeyOf } from './product-link.ts';

const MAX_LINE_NAME_LENGTH = 200;

const linkInput = z
  .object({
    id: rowId,
    productKey: requiredText('Store product', MAX_PRODUCT_KEY_LENGTH),
    /** Only for the wording of a conflict. */
    lineName: text('Line name', MAX_LINE_NAME_LENGTH),
    peptideId: rowId.nullable(),
    orderId: rowId.optional(),
  })
  .refine(({ id, productKey }) => id === linkIdOf(productKey), 'The id is not that of this store product');

/** Remembers, or corrects, which peptide a store product is. */
export const linkProduct = defineCommand({
  name: 'orders.linkProduct',
  title: 'Confirm a store product',
  input: linkInput,
  async run(tx, input) {
    const { id, productKey, peptideId, lineName } = input;
    const peptide = peptideId === null ? undefined : await mustGet(tx, 'peptides', peptideId);
    const existing = await tx.get('productLinks', id);
    const stamps = stampedBy(tx.commandId, existing?.stamps ?? {}, ['peptideId']);
    const order = input.orderId === undefined ? undefined : await followOrder(tx, input.orderId);
    // Writing the order that it was answered on has its problems worked out again.
    if (order) tx.put('orders', order);
    if (!existing) return void tx.create('productLinks', { id, productKey, peptideId, stamps });

    const stands = tx.crossed(existing.stamps).length === 0 || existing.peptideId === peptideId;
    tx.put('productLinks', { ...existing, stamps, peptideId: stands ? peptideId : existing.peptideId });
    if (stands) return;

    const keptPeptide =
      existing.peptideId === null ? undefined : await tx.get('peptides', existing.peptideId);
    const [kept, other] = [keptPeptide, peptide].map((each) =>
      each ? productName(each) : 'no batch needed',
    );
    tx.flag({
      kind: 'conflict',
      table: 'productLinks',
      rowId: id,
      message: `Two devices confirmed the store's “${lineName}”, one as ${kept} and one as ${other}. The first was kept.`,
      fixes: [{ label: `Use ${other}`, steps: [{ name: 'orders.linkProduct', input }] }],
    });
  },
});

export function linkFor(line: StoreLine, peptideId: string | null): z.input<typeof linkInput> {
  const productKey = productKeyOf(line);
  const lineName = line.name.slice(0, MAX_LINE_NAME_LENGTH).toWellFormed();
  return { id: linkIdOf(productKey), productKey, lineName, peptideId };
}
