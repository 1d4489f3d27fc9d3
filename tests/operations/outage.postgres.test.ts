import { once } from 'node:events';
import net from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '#db/connect.ts';
import { newLocation } from '#tests/support/database.ts';
import { startShop } from '#tests/support/shop.ts';

/** Stands between a server and its database, which can then vanish without a word. */
async function openRelay(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const sockets: net.Socket[] = [];
  let isFailing = false;
  const relay = net.createServer((near) => {
    const far = net.connect(Number(target.port || 5432), target.hostname);
    for (const socket of [near, far]) sockets.push(socket.on('error', () => {}));
    far.pipe(near);
    near.on('data', (query) => {
      if (!isFailing) return void far.write(query);
      relay.close();
      for (const socket of sockets) socket.destroy();
    });
    near.on('end', () => far.end());
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void relay.close());
  const { port } = relay.address() as net.AddressInfo;
  return {
    url: Object.assign(new URL(databaseUrl), { host: `127.0.0.1:${port}` }).href,
    failAtNextQuery: () => (isFailing = true),
    async recover() {
      isFailing = false;
      await once(relay.listen(port, '127.0.0.1'), 'listening');
    },
  };
}

test('while the database is away, scripts get a 503 and customers no verdict, and then the server works on', async () => {
  const location = await newLocation();
  const relay = await openRelay(location.databaseUrl!);
  const database = { ...location, ...(await openDatabase({ ...location, databaseUrl: relay.url })) };
  onTestFinished(() => database.close().then(location.remove));
  const { api, visitor, server } = await startShop({ database });
  const { batchCode } = await server.given.batch();

  relay.failAtNextQuery();
  for (const path of ['/api/peptides', `/api/batches/code/${batchCode}`, '/healthz']) {
    expect(await api.get(path), path).toMatchObject({
      status: 503,
      body: { code: 'unavailable', message: expect.stringContaining('cannot reach its database') },
    });
  }
  expect(await visitor.get(`/v/${batchCode}`)).toMatchObject({
    status: 503,
    text: expect.stringContaining('We could not check this code'),
  });

  await relay.recover();
  expect((await visitor.get(`/v/${batchCode}`)).text).toContain('Product Verified');
});
