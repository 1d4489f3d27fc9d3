import { startStandInStore, type StandInStore } from '#sync-server/woocommerce/stand-in/stand-in-store.ts';
import { aPdf } from '#tests/support/samples.ts';
import { expect, test as base, type BrowserShop } from './fixtures.ts';

/** For a shop that is connected to a store. */
export const test = base.extend<{ store: StandInStore }>({
  // oxlint-disable-next-line no-empty-pattern
  async store({}, provide) {
    const store = await startStandInStore();
    await provide(store);
    await store.close();
  },
  shopEnv: ({ store }, provide) =>
    provide({
      PUBLIC_URL: 'https://verify.example.com',
      WOOCOMMERCE_URL: store.url,
      WOOCOMMERCE_KEY: store.key,
      WOOCOMMERCE_SECRET: store.secret,
    }),
});

/** A product with batches in inventory, given as their codes and what else is special about them. */
export async function stock(shop: BrowserShop, product: object, batches: Record<string, object>) {
  const { id: peptideId } = await shop.given.peptide(product);
  for (const [customBatchCode, fields] of Object.entries(batches)) {
    const coa = await aPdf(`Certificate of ${customBatchCode}`);
    await shop.given.batch({
      peptideId,
      customBatchCode,
      quantity: 10,
      addToInventory: true,
      coa,
      ...fields,
    });
  }
}

/** Lets a minute pass on the server, and waits until it has told the store of all that was synced before. */
export async function letStoreBeTold(shop: BrowserShop) {
  await shop.moveClock(60_000);
  expect((await shop.api.post('/api/woocommerce/refresh')).status).toBe(200);
  await expect.poll(async () => (await shop.api.get('/api/woocommerce/status')).body.isFetching).toBe(false);
}

export async function levels(shop: BrowserShop) {
  const items: { batchNumber: string; stockLevel: number }[] = (await shop.api.get('/api/inventory')).body;
  return Object.fromEntries(items.map(({ batchNumber, stockLevel }) => [batchNumber, stockLevel]));
}
