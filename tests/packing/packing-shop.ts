import { Packer } from '#pwa/domain-ui/packing/packer.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { receiveStoreOrder } from '#shared-types/store/receive-store-order.ts';
import type { StoreDetails, StoreLine } from '#shared-types/store/store-order.ts';
import { newId, newToken } from '#shared-types/values/random.ts';
import { aBatch, aPeptide, TODAY } from '#tests/support/inputs.ts';
import { startShop } from '#tests/support/shop.ts';

const NOWHERE = { address1: '', address2: '', city: '', state: '', postcode: '', country: '', phone: '' };
const PLACED_AT = `${TODAY}T09:00:00.000Z`;

export type LineFields = Partial<StoreLine> & { name: string };

/** A shop with store order 1001, whose store id is 501. Its lines count from 1. */
export async function startPackingShop(lines: LineFields[], tablets = 0) {
  const shop = await startShop({ tablets });
  const { server } = shop;
  const orderId = newId();
  const linesOf = (given: LineFields[]) =>
    given.map((line, index) => ({ id: index + 1, sku: '', attributes: [], quantity: 1, ...line }));
  const order = { id: orderId, orderNumber: '1001', orderDate: TODAY, slipToken: newToken() };
  let details: StoreDetails = {
    id: 501,
    status: 'processing',
    currency: 'USD',
    totalCents: 9900,
    refundedCents: 0,
    placedAt: PLACED_AT,
    modifiedAt: PLACED_AT,
    paymentMethod: '',
    customerNote: '',
    billing: { firstName: 'Ada', lastName: 'Sample', email: '', ...NOWHERE, address1: '1 Old Road' },
    shipping: null,
    shippingLines: [],
    lines: linesOf(lines),
  };
  async function changeInStore(changes: Partial<StoreDetails>) {
    details = { ...details, ...changes };
    await server.run(receiveStoreOrder, { ...order, details }, { phase: 'sync' });
  }
  await changeInStore({});

  return {
    ...shop,
    orderId,
    packers: shop.tablets.map((tablet) => new Packer(tablet)) as [Packer, Packer],

    /** Ten vials of a batch, in inventory. Batches of one name and dose share their peptide. */
    async stock(batchCode: string, name: string, dose: number, fields = {}) {
      const find = async () =>
        (await server.rows('peptides')).find((each) => each.name === name && each.dose === dose);
      if (!(await find())) await server.run(createPeptide, aPeptide({ name, dose }));
      const peptide = await find();
      const input =
        peptide && aBatch(peptide, { batchCode, quantity: 10, inventoryItemId: newId(), ...fields });
      if (input) await server.run(createBatch, input);
      const batch = input && (await server.get('batches', input.id));
      if (!batch || !peptide) throw new Error(`Could not stock ${batchCode}`);
      return { batch, peptide };
    },

    changeInStore,
    linesOf,

    levels: async () =>
      Object.fromEntries(
        (await server.rows('inventoryItems')).map((item) => [item.batchNumber, item.stockLevel]),
      ),
    bell: async () => (await server.rows('attentionItems')).map(({ kind, message }) => `${kind}: ${message}`),
    packed: async () =>
      (await server.rows('allocations')).map(({ lineId, quantity }) => `${quantity} on ${lineId}`).sort(),
  };
}
