import { productName } from '#shared-types/peptides/peptide.ts';
import type { StandInCatalogue } from '../woocommerce/stand-in/catalogue.ts';
import { aRawProduct } from '../woocommerce/stand-in/raw-product.ts';
import { PACKS, PRODUCTS } from './catalogue.ts';
import { drawVial } from './vial-picture.ts';

/** The store sells what the shop has, and a few products that are yet to be brought in. */
export async function stockStore(catalogue: StandInCatalogue): Promise<void> {
  async function imagesOf(name: string, dose: number, color: string): Promise<{ id: number; src: string }[]> {
    return [catalogue.upload(`${name}-${dose}.png`, await drawVial({ name, dose, doseUnit: 'mg', color }))];
  }
  catalogue.add(
    ...PRODUCTS.map((product, index) =>
      aRawProduct({ id: index + 1, name: productName(product), sku: product.prefix }),
    ),
    ...PACKS.map(({ name, sku }, index) => aRawProduct({ id: index + 51, name, sku })),
    aRawProduct({
      id: 101,
      name: 'Tesamorelin',
      images: await imagesOf('Tesamorelin', 5, '#0b6a5d'),
      variations: [
        { id: 102, options: { MG: '5', Vials: '1' } },
        { id: 103, options: { MG: '5', Vials: '10' } },
      ],
    }),
    aRawProduct({ id: 104, name: 'KPV 10mg', images: await imagesOf('KPV', 10, '#7a3e9d') }),
    aRawProduct({ id: 105, name: 'Focus Bundle: Semax 10mg + Selank 10mg' }),
    aRawProduct({ id: 106, name: 'Epitalon 10mg Kit' }),
    aRawProduct({ id: 107, name: 'Gift Card', virtual: true }),
    aRawProduct({ id: 108, name: 'Insulin Syringes 1ml (10-pack)' }),
  );
}
