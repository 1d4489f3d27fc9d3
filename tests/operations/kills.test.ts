import { expect, test } from 'vitest';
import { newId } from '#shared-types/values/random.ts';
import { apiClient, givenThrough, signedInClient } from '#tests/support/api-client.ts';
import { newInstallation } from '#tests/support/installation.ts';
import { SCHEMA_VERSION } from '#shared-types/sync/protocol.ts';

const KILLS = 20;
const WRITERS = 4;

test(`${KILLS} kills in mid-write lose no acknowledged write, halve none, and never prevent a restart`, async () => {
  const shop = await newInstallation();
  let server = await shop.start();
  const { headers } = await signedInClient(server.url);
  const batch = await givenThrough(apiClient(server.url, headers)).batch({
    quantity: 5000,
    addToInventory: true,
  });
  const acknowledged: string[] = [];

  for (let kill = 0; kill < KILLS; kill++) {
    const api = apiClient(server.url, headers);
    const killAt = acknowledged.length + 1 + (kill % 7);
    async function writeUntilKilled() {
      for (;;) {
        const orderNumber = newId();
        const reply = await api
          .post('/api/coa-tracking', { orderNumber, batchCode: batch.batchCode })
          .catch(() => {});
        if (!reply) return;
        expect(reply.status).toBe(201);
        // The other writers' requests are under way at this moment.
        if (acknowledged.push(orderNumber) === killAt) await server.stop('SIGKILL');
      }
    }
    await Promise.all(Array.from({ length: WRITERS }, writeUntilKilled));
    expect(acknowledged.length).toBeGreaterThanOrEqual(killAt);
    server = await shop.start();
  }

  const { rows } = (
    await apiClient(server.url, headers).post('/api/sync/pull', { schema: SCHEMA_VERSION, cursor: null })
  ).body;
  const stored: string[] = rows.orders.map((order: { orderNumber: string }) => order.orderNumber);
  expect(acknowledged.filter((number) => !stored.includes(number))).toEqual([]);
  expect(rows.allocations).toHaveLength(stored.length);
  expect(rows.inventoryItems).toMatchObject([{ stockLevel: 5000 - stored.length }]);
}, 900_000);
