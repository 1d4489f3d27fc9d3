import { withFields } from './list-orders.ts';
import type { RawProduct } from './raw-product.ts';
import { errorReply, htmlReply, jsonReply, type Reply } from './replies.ts';

const UPLOADS = '/wp-content/uploads/';
const LIST = /^\/wp-json\/wc\/v3\/(?:products(?:\/(\d+)\/variations)?|(variations))$/;

/** The stand-in's products and their pictures. */
export class StandInCatalogue {
  readonly products = new Map<number, RawProduct>();
  /** False for a store before WooCommerce 10.3. */
  listsAllVariations = true;
  readonly #pictures = new Map<string, Buffer>();
  readonly #storeUrl: string;

  constructor(storeUrl: string) {
    this.#storeUrl = storeUrl;
  }

  add(...products: RawProduct[]): void {
    for (const product of products) this.products.set(product.id, product);
  }

  /** Puts a file in the media library, and gives it as a product's image. */
  upload(name: string, bytes: Buffer): RawProduct['images'][number] {
    this.#pictures.set(UPLOADS + name, bytes);
    return { id: this.#pictures.size, src: this.#storeUrl + UPLOADS + name };
  }

  /** For an address outside the API, which needs no key. */
  file({ pathname }: URL): Reply {
    const bytes = this.#pictures.get(pathname);
    return bytes
      ? { status: 200, headers: { 'Content-Type': 'image/png' }, body: '', bytes }
      : htmlReply(404);
  }

  serves({ pathname }: URL): boolean {
    const route = LIST.exec(pathname);
    return route !== null && (this.listsAllVariations || route[2] === undefined);
  }

  /** Drafts and private products are listed, and the trash is not. */
  list({ pathname, searchParams: query }: URL): Reply {
    const [, parentId, allVariations] = LIST.exec(pathname) ?? [];
    const products = [...this.products.values()].filter(({ status }) => status !== 'trash');
    const rows: { id: number }[] =
      (parentId ?? allVariations) === undefined
        ? products.map((product) => ({ ...product, variations: product.variations.map(({ id }) => id) }))
        : products.filter(({ id }) => allVariations ?? id === Number(parentId)).flatMap(variationsOf);
    const [perPage, page] = [Number(query.get('per_page') ?? 10), Number(query.get('page') ?? 1)];
    if (!(perPage >= 1 && perPage <= 100 && page >= 1))
      return errorReply(400, 'rest_invalid_param', 'Invalid parameter(s)');
    rows.sort((a, b) => (query.get('order') === 'asc' ? a.id - b.id : b.id - a.id));
    return jsonReply(
      rows.slice((page - 1) * perPage, page * perPage).map((row) => withFields(row, query)),
      { 'X-WP-Total': String(rows.length), 'X-WP-TotalPages': String(Math.ceil(rows.length / perPage)) },
    );
  }
}

/** A variation's name is only its options. With no SKU or image of its own, it shows its parent's. */
function variationsOf({ id, sku, images, variations }: RawProduct): { id: number }[] {
  return variations.map((variation) => ({
    ...variation,
    type: 'variation',
    parent_id: id,
    name: variation.attributes.map(({ option }) => option).join(', '),
    sku: variation.sku || sku,
    image: variation.image ?? images[0] ?? null,
  }));
}
