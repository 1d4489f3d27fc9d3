import { expect, test } from 'vitest';
import { exportFrom, importInto } from '#tests/support/spreadsheets.ts';
import { startShop } from '#tests/support/shop.ts';

test("an order's staff note comes by REST or file, outlasts a merge, is exported, and never reaches its customer", async () => {
  const { server, api, visitor } = await startShop();
  const { batchCode } = await server.given.batch();
  const { id } = await server.given.order({
    batchCode,
    customerEmail: 'ada@example.com',
    staffNote: 'Slow to pay',
  });
  await server.given.order({ staffNote: 'Rude on the phone' });
  const { body } = await api.put(`/api/coa-tracking/${id}`, { notes: 'Shipped cold' });
  expect(body).toMatchObject({ notes: 'Shipped cold', staffNote: 'Slow to pay\nRude on the phone' });
  await importInto(
    api,
    'orders',
    `Order,Batch code,Email,Notes,Comments\n1002,${batchCode},ada@example.com,Thank you,Chargeback risk`,
  );

  expect(await exportFrom(api, 'orders')).toMatch(/Slow to pay.*Thank you,Chargeback risk/s);
  for (const { orderNumber, slipToken, notes } of await server.rows('orders')) {
    for (const path of [`/o/${slipToken}`, `/api/verification/order/${orderNumber}?email=ada@example.com`]) {
      const { text } = await visitor.get(path);
      expect(text).toContain(notes);
      expect(text).not.toMatch(/Slow|Rude|Chargeback/);
    }
  }
});
