import { expect, test } from 'vitest';
import { up as makeKeysVisible } from '#db/migrations/006-visible-keys.ts';
import { keyHashOf, type Block, type BlockKeys } from '#pwa/sync/storage/block.ts';
import { formOf } from '#tests/support/api-client.ts';
import { startShop } from '#tests/support/shop.ts';
import { TestTablet } from '#tests/support/test-tablet.ts';
import { install, readStoredTablet } from './stored-tablet.ts';

const DISGUISES = ['LOT 7\u200b', '\u202aLOT 7\u202c', 'LOT\u00a07', 'LO\u00adT 7\ufe0f', '\ufeffLOT\u202f7'];

test('characters that cannot be seen tell no two codes or order numbers apart', async () => {
  const { api, server, visitor } = await startShop();
  const { id: peptideId } = await server.given.peptide();
  await server.given.batch({ peptideId, customBatchCode: DISGUISES[0] });
  const another = {
    peptideId,
    sellerName: 'North',
    price: 5,
    quantity: 5,
    manufactureDate: '2026-01-01',
    expiryDate: '2028-01-01',
  };

  for (const text of DISGUISES) {
    expect((await visitor.get(`/api/batches/code/${encodeURIComponent(text)}`)).body.batchCode).toBe('LOT 7');
    expect((await api.post('/api/batches', formOf({ ...another, customBatchCode: text }))).status).toBe(409);
    await api.post('/api/coa-tracking', { orderNumber: `\u200e#${text}`, batchCode: text });
    await api.post('/api/inventory', { peptideId, batchNumber: text, stockLevel: 1, force: true });
  }
  expect(await server.rows('orders')).toMatchObject([{ orderNumber: '#LOT 7', numberKey: 'LOT 7' }]);
  expect((await server.rows('inventoryItems')).map(({ batchKey }) => batchKey)).toEqual(
    DISGUISES.map(() => 'LOT 7'),
  );
});

test('what release 1.0 stored under such a key is found, with the character or without', async () => {
  const { api, server, visitor } = await startShop();
  await server.given.batch({ customBatchCode: 'LOT 7', addToInventory: true });
  await server.given.order({ orderNumber: '1001', batchCode: 'LOT 7' });
  const { db } = server.services;
  await db('batches').update({ batchCode: 'LOT\u00a07' });
  await db('codeClaims').update({ codeKey: 'LOT\u00a07' });
  await db('inventoryItems').update({ batchNumber: 'LOT 7\u200b', batchKey: 'LOT 7\u200b' });
  await db('orders').update({ orderNumber: '\u200e#1001', numberKey: '\u200e#1001' });
  await makeKeysVisible(db);

  for (const code of ['LOT%C2%A07', 'LOT%207'])
    expect((await visitor.get(`/api/batches/code/${code}`)).body.verdict).toBe('verified');
  await api.post('/api/coa-tracking', { orderNumber: '1001', batchCode: 'LOT 7' });
  expect(await server.rows('orders')).toMatchObject([{ numberKey: '1001' }]);
  expect(await server.rows('inventoryItems')).toMatchObject([{ batchKey: 'LOT 7' }]);
});

test('a tablet of release 1.0 finds such rows before it has synced', async () => {
  const stored = readStoredTablet(new URL('../fixtures/tablets/format-1.json', import.meta.url));
  const firstOf = (store: string, table: string) =>
    stored.stores.find(({ name }) => name === store)!.values.find((each) => (each as Block).table === table);
  const KEYS = [
    ['codeClaims', 'codeKey', 'codeKey'],
    ['inventoryItems', 'batchKey', 'batchNumber'],
    ['orders', 'numberKey', 'orderNumber'],
  ] as const;
  for (const [table, key, source] of KEYS) {
    const { rows } = firstOf('blocks', table) as Block;
    rows[0] = JSON.stringify({ ...JSON.parse(rows[0]!), [source]: 'LOT\u00a07', [key]: 'LOT\u00a07' });
    (firstOf('blockKeys', table) as BlockKeys).hashes[key]![0] = keyHashOf('LOT\u00a07');
  }
  const tablet = TestTablet.create(
    () => Promise.reject(new TypeError('Offline')),
    () => new Date(),
  );
  await install(stored, tablet);

  for (const [table, key] of KEYS)
    expect(await tablet.db.confirmed.find(table, key, ['LOT 7']), table).toHaveLength(1);
});
