import { expect, test } from 'vitest';
import { startShop } from '#tests/support/shop.ts';
import { oldOrders, startConnectedShop } from '#tests/support/store-shop.ts';
import { htmlReply } from '../woocommerce/stand-in/replies.ts';

test('a PUT changes the settings that it names, for tablets too, and what was read can be sent back', async () => {
  const { api, tablets, syncAll } = await startShop({
    tablets: 1,
    env: { PUBLIC_URL: 'https://shop.example' },
  });
  const { body: was } = await api.get('/api/settings');
  expect(was).toMatchObject({
    publicUrl: 'https://shop.example',
    storeNotes: false,
    storeNotesToCustomer: false,
    storeStatusWhenPacked: '',
  });
  expect((await api.put('/api/settings', { ...was, shopName: 'Acme' })).body).toEqual({
    ...was,
    shopName: 'Acme',
  });
  expect((await api.put('/api/settings', { storeNotes: true })).body).toEqual({
    ...was,
    shopName: 'Acme',
    storeNotes: true,
  });
  await syncAll();
  expect(await tablets[0].rows('settings')).toMatchObject([
    { shopName: 'Acme', storeNotes: true, publicUrl: '' },
  ]);
  expect((await api.put('/api/settings', { publicUrl: 'https://other.example' })).body.code).toBe(
    'set_by_environment',
  );
});

test('a status that the store lacks, or that no packed order should have, is refused', async () => {
  const { api } = await startConnectedShop({ orders: oldOrders(1, { status: 'shipped' }) });
  for (const status of [
    'cancelled',
    'trash',
    'pending',
    'any',
    'wc-completed',
    'Completed',
    'a,b',
    'packed',
    7,
  ]) {
    const reply = await api.put('/api/settings', { storeStatusWhenPacked: status });
    expect(reply, String(status)).toMatchObject({ status: 400, body: { field: 'storeStatusWhenPacked' } });
  }
  expect((await api.put('/api/settings', { storeStatusWhenPacked: 'shipped' })).status).toBe(200);
});

test('switching on names a read-only key, and switching off needs no store', async () => {
  const { api, store } = await startConnectedShop();
  const secret = store.secret;
  store.isKeyReadOnly = true;
  for (const change of [{ storeNotes: true }, { storeStatusWhenPacked: 'completed' }]) {
    expect(await api.put('/api/settings', change)).toMatchObject({
      status: 409,
      body: { code: 'read_only_key', message: expect.stringContaining('read-only') },
    });
  }
  store.secret = 'cs_another';
  expect((await api.put('/api/settings', { storeNotes: true })).body.message).toContain('Invalid signature');
  expect((await api.get('/api/settings')).body).toMatchObject({
    storeNotes: false,
    storeStatusWhenPacked: '',
  });

  Object.assign(store, { secret, isKeyReadOnly: false });
  expect((await api.put('/api/settings', { storeNotes: true })).status).toBe(200);
  store.faults.intercept = () => htmlReply(500);
  expect((await api.put('/api/settings', { storeNotes: false })).body.storeNotes).toBe(false);
});
