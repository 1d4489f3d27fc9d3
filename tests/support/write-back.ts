import { expect } from 'vitest';
import type { InputOf } from '#shared-types/commands/command.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { aRawOrder, type RawOrderFields } from '#sync-server/woocommerce/stand-in/raw-order.ts';
import { TODAY } from './inputs.ts';
import { startConnectedShop } from './store-shop.ts';
import type { TestTablet } from './test-tablet.ts';

export const TELL_ALL = { storeNotes: true, storeNotesToCustomer: true, storeStatusWhenPacked: 'completed' };

type Options = Omit<NonNullable<Parameters<typeof startConnectedShop>[0]>, 'orders'> & {
  orders?: RawOrderFields[];
  settings?: object;
};

/** A shop that tells its store, with batches A and B of the product that the store's orders ask for. */
export async function startTellingShop({
  orders = [{ id: 1 }],
  settings = TELL_ALL,
  ...options
}: Options = {}) {
  const shop = await startConnectedShop({ tablets: 1, ...options, orders: orders.map(aRawOrder) });
  const { server, api, store } = shop;
  const { id: peptideId } = await server.given.peptide();
  const batch = (customBatchCode: string, fields = {}) =>
    server.given.batch({ peptideId, customBatchCode, ...fields });
  const [a, b] = [await batch('BPC-A'), await batch('BPC-B')];
  async function set(changes: object) {
    expect((await api.put('/api/settings', changes)).status).toBe(200);
  }
  await set({ publicUrl: 'https://verify.example.com', ...settings });
  await shop.syncAll();
  const poller = shop.addPoller();

  /** Sets the totals of batches on an order's first line. */
  async function packing(
    storeId: number,
    totals: [{ id: string }, number][],
  ): Promise<InputOf<typeof packOrder>> {
    const packings = totals.map(([{ id }, quantity]) => ({
      batchId: id,
      lineId: storeId * 100 + 1,
      quantity,
    }));
    return { id: (await shop.storeOrder(storeId)).id, packedOn: TODAY, packings };
  }

  return {
    ...shop,
    a,
    b,
    batch,
    set,
    pack: async (storeId: number, ...totals: [{ id: string }, number][]) =>
      server.run(packOrder, await packing(storeId, totals), { force: true }),
    packOn: async (tablet: TestTablet, storeId: number, ...totals: [{ id: string }, number][]) =>
      tablet.run(packOrder, await packing(storeId, totals)),
    /** Moves the clock on, and does what the server's timer then would. */
    async after(minutes: number) {
      shop.passMinutes(minutes);
      await poller.writeBackIfDue();
      // The timer itself may have taken an order.
      await expect.poll(async () => (await poller.status()).isFetching, { timeout: 100_000 }).toBe(false);
      await poller.writeBackIfDue();
    },
    /** What the store has of an order, and has sent its customer. */
    inStore: (storeId = 1) => ({
      status: store.orders.get(storeId)?.status,
      notes: store.writes.notes.filter(({ orderId }) => orderId === storeId).length,
      emails: store.writes.emails.filter(({ orderId }) => orderId === storeId).map(({ kind }) => kind),
    }),
    noteTexts: () => store.writes.notes.map(({ note }) => note),
    writeBackOf: async (storeId = 1) => (await shop.storeOrder(storeId)).writeBack,
  };
}

export const UNTOUCHED = { status: 'processing', notes: 0, emails: [] };
export const TOLD_ONCE = { status: 'completed', notes: 1, emails: ['note', 'completed'] };
