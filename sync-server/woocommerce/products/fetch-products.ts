import { MAX_STORE_PRODUCTS } from '#shared-types/store/product-import.ts';
import { formatCount } from '#shared-types/values/words.ts';
import { idsIn } from '../client/order-pages.ts';
import type { StoreClient } from '../client/store-client.ts';
import { SAME_PAGE_TWICE, StoreFailure } from '../client/store-failure.ts';
import { fieldsOf, idOf } from '../orders/read-order.ts';
import {
  PRODUCT_FIELDS,
  storeProductsOf,
  VARIATION_FIELDS,
  variationIdsOf,
  type StoreProduct,
} from './store-product.ts';

/** All that an order's line can name: each simple product, and each variation of the others. */
export async function fetchProducts(
  client: StoreClient,
  onProgress: (done: number, total: number) => void,
): Promise<StoreProduct[]> {
  const products = await readList(client, '/products', PRODUCT_FIELDS);
  if (!products)
    throw new StoreFailure("The store's API offers no products. A plugin may have turned that off.");
  // Before WooCommerce 10.3 there is no list of all variations.
  const hasVariations = products.some((product) => variationIdsOf(product).length > 0);
  const listed = (hasVariations && (await readList(client, '/variations', VARIATION_FIELDS))) || [];
  const byId = new Map(listed.map((variation) => [idOf(variation), variation]));

  const found: StoreProduct[] = [];
  for (const [index, product] of products.entries()) {
    onProgress(index, products.length);
    const ids = variationIdsOf(product);
    const variations = ids.every((id) => byId.has(id))
      ? ids.map((id) => byId.get(id))
      : await readList(client, `/products/${idOf(product)}/variations`, VARIATION_FIELDS);
    found.push(...storeProductsOf(product, variations ?? []));
    refuseIfTooMany(found.length);
  }
  return found;
}

/** Null if the store has no such list. */
async function readList(client: StoreClient, path: string, fields: string): Promise<object[] | null> {
  const rows = new Map<number, object>();
  for (let page = 1; ; page++) {
    const query = { _fields: fields, orderby: 'id', order: 'asc', per_page: '100', page: String(page) };
    const list = await client.catalogueList(path, query);
    if (!list) return null;
    if (list.rows.length > 0 && idsIn(list).every((id) => rows.has(id)))
      throw new StoreFailure(SAME_PAGE_TWICE);
    for (const row of list.rows) {
      const id = idOf(row);
      if (id !== undefined) rows.set(id, fieldsOf(row));
    }
    refuseIfTooMany(rows.size);
    if (list.totalPages ? page >= list.totalPages : list.rows.length === 0) return [...rows.values()];
  }
}

function refuseIfTooMany(count: number): void {
  if (count > MAX_STORE_PRODUCTS)
    throw new StoreFailure(
      `The store has more than ${formatCount(MAX_STORE_PRODUCTS)} products and variations.`,
    );
}
