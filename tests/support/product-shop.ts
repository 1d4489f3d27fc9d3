import { expect } from 'vitest';
import { isLive } from '#shared-types/commands/row-source.ts';
import { readParcel } from '#shared-types/packing/parcel.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import { PRODUCT_IMPORT_PATH, type ProductImportReply } from '#shared-types/store/product-import.ts';
import { databaseSource } from '#sync-server/data/rows.ts';
import { aRawOrder, type RawOrderFields } from '#sync-server/woocommerce/stand-in/raw-order.ts';
import { aRawProduct, type RawProductFields } from '#sync-server/woocommerce/stand-in/raw-product.ts';
import { startConnectedShop } from './store-shop.ts';

/** A shop whose store sells these. A bare title is a simple product, with its place in the list as its id. */
export async function startProductShop(products: (string | RawProductFields)[], tablets = 0) {
  const shop = await startConnectedShop({ tablets });
  const { api, server, store } = shop;
  store.catalogue.add(
    ...products.map((each, index) =>
      aRawProduct(typeof each === 'string' ? { id: index + 1, name: each } : each),
    ),
  );
  let orderId = 9000;
  return {
    ...shop,
    async bringIn(body: object = {}): Promise<ProductImportReply> {
      for (;;) {
        const reply = await api.post(PRODUCT_IMPORT_PATH, body);
        expect(reply.status, reply.text).toBe(200);
        if (reply.body.isFinished) return reply.body;
      }
    },
    peptideNames: async () => (await server.rows('peptides')).filter(isLive).map(productName).sort(),
    peptideNamed: async (name: string) =>
      (await server.rows('peptides')).find((each) => productName(each) === name)!,
    /** What the bench asks for when a customer orders this line. */
    async asked(line: NonNullable<RawOrderFields['line_items']>[number], from = store) {
      from.save(aRawOrder({ id: ++orderId, line_items: [line] }));
      await shop.refresh();
      const { progress } = await readParcel(
        databaseSource(server.services.db),
        await shop.storeOrder(orderId),
      );
      return progress.lines.map(({ match, needed }) =>
        [match.certainty, needed, ...match.peptides.map(productName)].join(' '),
      );
    },
  };
}

/** By title: what it is linked to, or why it was left. */
export function outcomesOf({ products }: ProductImportReply) {
  return Object.fromEntries(
    products.map(({ title, contents, reason }) => [
      title,
      contents?.map((part) => `${part.vials} × ${productName(part)}`).join(' + ') ?? reason,
    ]),
  );
}
