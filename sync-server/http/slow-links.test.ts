import { randomBytes } from 'node:crypto';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import http from 'node:http';
import type { Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as wait } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { sha256 } from '#tests/support/samples.ts';
import { startShop } from '#tests/support/shop.ts';
import { listen } from '../listen.ts';

const SILENCE_MS = 1500;
const MB = 1024 * 1024;
const COA = Buffer.concat([Buffer.from('%PDF-1.4\n'), randomBytes(10 * MB - 9)]);

/** A reply of which nothing has been read. */
async function open(url: string, headers = {}) {
  const request = http.get(url, { agent: false, headers });
  onTestFinished(() => void request.destroy());
  const [response] = (await once(request, 'response')) as [http.IncomingMessage];
  return response.on('error', () => {});
}

async function startListener(handle: http.RequestListener) {
  const { url, close } = await listen({ host: '127.0.0.1', port: 0, silenceMs: SILENCE_MS }, handle);
  onTestFinished(close);
  return url;
}

test('an upload may take any time while it moves, and is dropped when it falls silent', async () => {
  const limitsOnLength = new Set();
  const url = await startListener((request, response) => {
    limitsOnLength.add((Reflect.get(request.socket, 'server') as http.Server).requestTimeout);
    text(request).then(
      (body) => response.end(body),
      () => {},
    );
  });
  const post = () => http.request(url, { method: 'POST', agent: false });
  const [moving, silent] = [post(), post()];
  const dropped = once(silent, 'error');
  silent.write('x');

  for (let piece = 0; piece < 30; piece++) {
    moving.write('x');
    await wait(SILENCE_MS / 15);
  }
  const [response] = await once(moving.end(), 'response');

  expect(await text(response)).toHaveLength(30);
  expect(await dropped).toMatchObject([{ code: 'ECONNRESET' }]);
  expect(limitsOnLength).toEqual(new Set([0]));
});

test("a caller is not dropped for the server's own slowness, before it reads or before it answers", async () => {
  const url = await startListener((request, response) => {
    void wait(SILENCE_MS * 1.5).then(async () => response.end(`${(await text(request)).length}`));
  });
  const replies = [1, 8 * MB].map(async (size) =>
    (await fetch(url, { method: 'POST', body: 'x'.repeat(size) })).text(),
  );
  expect(await Promise.all(replies)).toEqual(['1', `${8 * MB}`]);
});

test('unread downloads hold one part of the file each and are dropped, while a slow one finishes', async () => {
  const { server } = await startShop({ silenceMs: SILENCE_MS });
  const url = server.url + (await server.given.batch({ coa: COA })).coaUrl;
  const sockets = new Set<Socket>();
  const noteSocket = (message: unknown) => void sockets.add((message as { socket: Socket }).socket);
  subscribe('http.server.request.start', noteSocket);
  const unread = await Promise.all([1, 2, 3].map(() => open(url)));
  unsubscribe('http.server.request.start', noteSocket);

  const parts: Buffer[] = [];
  let mostHeld = 0;
  for await (const part of await open(url)) {
    parts.push(part);
    mostHeld = Math.max(mostHeld, ...[...sockets].map(({ writableLength }) => writableLength));
    await wait((part.length / COA.length) * SILENCE_MS * 2.5);
  }

  expect(sha256(Buffer.concat(parts))).toBe(sha256(COA));
  expect(mostHeld).toBeGreaterThan(0);
  expect(mostHeld).toBeLessThan(MB);
  await expect
    .poll(() => [...sockets].map(({ destroyed }) => destroyed), { timeout: 60_000 })
    .toEqual([true, true, true]);
  for (const response of unread) await expect(text(response)).rejects.toThrow('aborted');
  expect(server.logLines).toEqual([]);
});

test.for(['identity', 'gzip'])(
  'a list that fails part-way is broken off, and is an error in the log (%s)',
  async (encoding) => {
    const { api, server } = await startShop();
    await server.given.order({ batchCode: (await server.given.batch()).batchCode });
    // A row that is read only once the list has begun, and cannot be presented.
    await server.services.db('orders').update({ store: { id: 1, status: 'processing' } });
    const route = '/api/woocommerce/orders';

    await expect(api.get(route, { 'Accept-Encoding': encoding })).rejects.toThrow();

    expect(server.logLines.map((line) => JSON.parse(line))).toMatchObject([
      { level: 50, msg: 'A reply failed part-way', route, err: { type: 'TypeError' } },
    ]);
  },
);
