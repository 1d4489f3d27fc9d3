import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { isSame } from '../commands/edit.ts';
import { isLive, type RowSource } from '../commands/row-source.ts';
import { stampedBy } from '../commands/stamps.ts';
import { mustGet } from '../commands/transaction.ts';
import { followOrder } from '../orders/find-order.ts';
import { productName } from '../peptides/peptide.ts';
import type { StoreLine } from '../store/store-order.ts';
import { requiredText, rowId, text } from '../values/fields.ts';
import { titleOf } from './line-text.ts';
import {
  clippedTitle,
  contentsField,
  linkIdOf,
  MAX_PRODUCT_KEY_LENGTH,
  MAX_TITLE_LENGTH,
  productKeyOf,
  type Contents,
  type ProductLink,
} from './product-link.ts';

const linkInput = z
  .object({
    id: rowId,
    productKey: requiredText('Store product', MAX_PRODUCT_KEY_LENGTH),
    lineName: text('Line name', MAX_TITLE_LENGTH),
    contents: contentsField.optional(),
    /** In place of `contents`, in outboxes of release 1.0. */
    peptideId: rowId.nullable().optional(),
    orderId: rowId.optional(),
  })
  .refine(({ id, productKey }) => id === linkIdOf(productKey), 'The id is not that of this store product')
  .refine(({ contents, peptideId }) => (contents ?? peptideId) !== undefined, 'Choose a product');
type LinkInput = z.input<typeof linkInput>;

/** Remembers, or corrects, what a store product holds. */
export const linkProduct = defineCommand({
  name: 'orders.linkProduct',
  title: 'Confirm a store product',
  input: linkInput,
  allowsPacker: () => true,
  async run(tx, input) {
    const { id, productKey, lineName: title } = input;
    const contents = input.contents ?? contentsOfOne(input.peptideId);
    for (const { peptideId } of contents) await mustGet(tx, 'peptides', peptideId);
    const existing = await tx.get('productLinks', id);
    const stamps = stampedBy(tx.commandId, existing?.stamps ?? {}, ['contents']);
    const order = input.orderId === undefined ? undefined : await followOrder(tx, input.orderId);
    // Writing the order that it was answered on has its problems worked out again.
    if (order) tx.put('orders', order);
    // It was said of a former store's product, by a device that had not yet heard of the change.
    if (existing && !isLive(existing) && tx.crossed(existing.stamps).length > 0) return;
    if (!existing || !isLive(existing))
      return void tx.create('productLinks', { id, productKey, title, contents, stamps });

    const stands = tx.crossed(existing.stamps).length === 0 || isSame(existing.contents, contents);
    tx.put('productLinks', { ...existing, stamps, ...(stands && { title, contents }) });
    if (stands) return;

    const [kept, other] = [await describe(tx, existing.contents), await describe(tx, contents)];
    tx.flag({
      kind: 'conflict',
      table: 'productLinks',
      rowId: id,
      message: `Two devices confirmed the store's “${title}”, one as ${kept} and one as ${other}. The first was kept.`,
      fixes: [{ label: `Use ${other}`, steps: [{ name: 'orders.linkProduct', input }] }],
    });
  },
});

/** One peptide, in whatever number each line's title gives. With none, something that has no batch. */
export function contentsOfOne(peptideId: string | null | undefined): Contents {
  return peptideId ? [{ peptideId, vials: null }] : [];
}

export function linkTo(productKey: string, title: string, contents: Contents): LinkInput {
  return { id: linkIdOf(productKey), productKey, lineName: clippedTitle(title), contents };
}

/** Corrects the link that is in force for the line, or makes one. */
export function linkFor(line: StoreLine, contents: Contents, inForce?: ProductLink): LinkInput {
  return linkTo(inForce?.productKey ?? productKeyOf(line), inForce?.title || titleOf(line), contents);
}

async function describe(source: RowSource, contents: Contents): Promise<string> {
  const parts: string[] = [];
  for (const { peptideId, vials } of contents) {
    const peptide = await source.get('peptides', peptideId);
    if (peptide) parts.push(`${vials === null ? '' : `${vials} × `}${productName(peptide)}`);
  }
  return parts.join(' + ') || 'no batch needed';
}
