import { expect } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { editSettings } from '#shared-types/settings/commands.ts';
import { DEFAULT_SETTINGS } from '#shared-types/settings/settings.ts';
import { receiveStoreOrder } from '#shared-types/store/receive-store-order.ts';
import { newId } from '#shared-types/values/random.ts';
import { recordWriteBack } from '#shared-types/write-back/record-write-back.ts';
import { readOrder } from '#sync-server/woocommerce/orders/read-order.ts';
import { aRawOrder } from '#sync-server/woocommerce/stand-in/raw-order.ts';
import { formOf, signedInClient } from '#tests/support/api-client.ts';
import { aBatch, aPeptide } from '#tests/support/inputs.ts';
import type { Server } from './checks.ts';
import type { Dice } from './dice.ts';
import { NEVER_ORDERED, NUMBERS, STATUSES } from './generators.ts';
import { hireStaff } from './people.ts';

/** All the work that starts on the server, and so is in no tablet's outbox: the store's, a script's and an import's. */
export class Office {
  private storeSeconds = 0;

  constructor(
    private readonly server: Server,
    private readonly dice: Dice,
  ) {}

  async open() {
    await this.server.run(editSettings, editOf(DEFAULT_SETTINGS, { storeNotes: true }));
    for (const peptide of [aPeptide(), NEVER_ORDERED]) {
      await this.server.run(createPeptide, peptide);
      await this.server.run(createBatch, aBatch(peptide, { quantity: 10, inventoryItemId: newId() }));
    }
    await hireStaff(this.server);
    await this.storeOrder();
  }

  /** A new order, or a change to one. */
  async storeOrder() {
    const { dice } = this;
    const id = dice.pick([1001, 1002]);
    const raw = aRawOrder({
      id,
      status: dice.pick(['processing', 'processing', 'processing', 'cancelled', 'completed']),
      // One is old from the start, so that it is on a packer's tablet only while it is open or newly packed.
      date_created_gmt: id === 1001 ? '2026-06-14T10:00:00' : '2026-04-01T10:00:00',
      date_modified_gmt: new Date(Date.UTC(2026, 5, 15, 0, 0, ++this.storeSeconds))
        .toISOString()
        .slice(0, 19),
      billing: { email: 'one@example.com' },
      line_items: dice.pick([[1], [1, 2]]).map((lineId) => ({ id: lineId, quantity: dice.between(1, 3) })),
    });
    const order = { ...readOrder(raw), id: `store.${id}`, slipToken: String(id).repeat(5) };
    await this.server.run(receiveStoreOrder, order, { phase: 'sync' });
    await this.tellStore();
  }

  /** No minutes pass here, so this records what its write-back would after the minute. */
  private async tellStore() {
    const { server } = this;
    const allocations = await server.rows('allocations');
    for (const { id, writeBack } of await server.rows('orders')) {
      if (writeBack?.state !== 'waiting') continue;
      const batchIds = new Set(
        allocations.filter(({ orderId }) => orderId === id).map(({ batchId }) => batchId),
      );
      const told = {
        at: server.time.now.toISOString(),
        batchIds: [...batchIds].sort(),
        marker: id,
        isWhole: true,
      };
      await server.run(recordWriteBack, { id, state: 'told', reason: '', told }, { phase: 'sync' });
    }
  }

  async restWrite() {
    const { dice } = this;
    const [api, { id, batchCode }] = [await signedInClient(this.server.url), await this.anyBatch()];
    const order = { orderNumber: dice.pick(NUMBERS), batchCode, quantity: dice.between(1, 3), force: true };
    const reply = await dice.pick([
      () => api.put(`/api/batches/${id}`, { status: dice.pick(STATUSES), force: true }),
      () => api.post('/api/coa-tracking', order),
      () => api.post(`/api/batches/${id}/recall`, { reason: 'Retest failed', publicNotice: 'Do not use.' }),
    ])();
    expect(reply.status).toBeLessThan(500);
  }

  async import() {
    const { dice } = this;
    const [kind, file] = dice.pick([
      [
        'orders',
        `Order Number,Order Date,Batch Code\n${dice.between(1001, 1005)},2026-05-01,${(await this.anyBatch()).batchCode}`,
      ],
      [
        'batches',
        `Batch Code,Peptide,Dose,Seller,Price,Quantity,Manufacture Date,Expiry Date,Status\nFILE-${dice.between(1, 99)},BPC-157,10mg,Northfield,5,8,2026-01-15,2030-01-15,approved`,
      ],
    ] as const);
    const reply = await (
      await signedInClient(this.server.url)
    ).post(`/api/import/${kind}`, formOf({ file: Buffer.from(file) }));
    expect(reply.status).toBeLessThan(500);
  }

  private async anyBatch() {
    const batches = await this.server.rows('batches');
    return batches.length > 0 ? this.dice.pick(batches) : { id: 'none', batchCode: 'NONE' };
  }
}
