import { expect, test } from 'vitest';
import { formOf, PASSWORD, type ApiClient } from '#tests/support/api-client.ts';
import { aPdf, aPng, sha256 } from '#tests/support/samples.ts';
import { startShop } from '#tests/support/shop.ts';
import { readConfig } from '../config.ts';
import { networkOf } from './address.ts';

const PEPTIDE = { name: 'BPC-157', dose: 10, doseUnit: 'mg', prefix: 'BPC010' };

/** The statuses of wrong sign-ins, one for each forwarding header. */
async function guessesFrom(visitor: ApiClient, forwardedFor: string[]) {
  const statuses: number[] = [];
  for (const header of forwardedFor)
    statuses.push(
      (await visitor.post('/api/session', { password: 'wrong' }, { 'X-Forwarded-For': header })).status,
    );
  return statuses;
}
const eleven = (header: (index: number) => string) => Array.from({ length: 11 }, (_, index) => header(index));
const TEN_THEN_REFUSED = [...Array<number>(10).fill(401), 429];

test('only customer pages may be framed, and no page may run a script from elsewhere', async () => {
  const { visitor, server } = await startShop();
  const { batchCode } = await server.given.batch();
  for (const [path, isPublic] of [
    [`/verify/${batchCode}`, true],
    [`/V/${batchCode}`, true],
    ['/', false],
    ['/index.html', false],
    ['/settings/devices', false],
    ['/api/peptides', false],
  ] as const) {
    const { headers } = await visitor.get(path);
    const policy = headers.get('Content-Security-Policy');
    expect(policy, path).toContain(`frame-ancestors ${isPublic ? '*' : "'none'"}`);
    expect(policy).toMatch(/script-src 'self' 'wasm-unsafe-eval'( 'sha256-[^']+')*;/);
    expect(headers.get('X-Frame-Options')).toBe(isPublic ? null : 'DENY');
    expect(headers.get('X-Content-Type-Options')).toBe('nosniff');
  }
});

test('an address that only looks like a customer page never gets the staff app in a frame', async () => {
  const { visitor } = await startShop();
  for (const path of [
    '/v/..%2Findex.html',
    '/o/',
    '/o/a/b/c',
    '/o/x.html',
    '/verification/',
    '/verify-batch',
    '/coa-lookup',
  ]) {
    const { headers, text } = await visitor.get(path);
    const isFramable = headers.get('Content-Security-Policy')!.includes('frame-ancestors *');
    expect(isFramable && text.includes('manifest.webmanifest'), path).toBe(false);
  }
});

test('uploads are judged by content, and served as what they are with no right to run', async () => {
  const { api, server } = await startShop();
  const svg = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>');
  const fakeGif = Buffer.from('GIF89a<script>alert(1)</script>');
  for (const image of [svg, fakeGif, await aPdf()]) {
    const form = formOf(PEPTIDE);
    form.set('image', new Blob([image], { type: 'image/png' }), 'vial.png');
    expect((await api.post('/api/peptides', form)).body).toMatchObject({ code: 'invalid', field: 'image' });
  }
  expect((await api.put(`/api/files/${sha256(svg)}`, svg)).status).toBe(400);
  expect((await api.put(`/api/files/${sha256(svg)}`, await aPng())).body.code).toBe('wrong_hash');
  expect(await server.services.db('fileContents').pluck('id')).toEqual([]);

  const pageAsPdf = Buffer.from('%PDF-1.4\n<html><script>alert(1)</script>');
  await api.put(`/api/files/${sha256(pageAsPdf)}`, pageAsPdf);
  const { headers } = await api.get(`/files/${sha256(pageAsPdf)}`);
  expect(Object.fromEntries(headers)).toMatchObject({
    'content-type': 'application/pdf',
    'x-content-type-options': 'nosniff',
    'content-security-policy': expect.stringMatching(/^default-src 'none'(?!.*script-src)/),
  });
});

test("a write from another site's page is refused, cookie or not; our own pages' and scripts' are not", async () => {
  const { api, visitor, server } = await startShop();
  const foreign: Record<string, string>[] = [
    { Origin: 'https://other.example' },
    { Origin: 'null' },
    { Origin: 'http://127.0.0.1:1', 'Sec-Fetch-Site': 'same-site' },
    { 'Sec-Fetch-Site': 'cross-site' },
  ];
  for (const headers of foreign) {
    expect((await api.post('/api/peptides', PEPTIDE, headers)).body.code).toBe('cross_site');
    expect((await visitor.post('/api/session', { password: PASSWORD }, headers)).body.code).toBe(
      'cross_site',
    );
  }
  expect(await server.rows('peptides')).toEqual([]);
  expect((await api.post('/api/peptides', PEPTIDE, { Origin: server.url })).status).toBe(201);
  const cookie = (await visitor.post('/api/session', { password: PASSWORD })).headers.get('Set-Cookie');
  expect(cookie).toMatch(/samesite=lax; httponly/);
});

test.for([
  [{}, 1],
  [{ HOST: 'localhost' }, 1],
  [{ HOST: '::1' }, 1],
  [{ HOST: '0.0.0.0' }, 0],
  [{ HOST: '::' }, 0],
  [{ HOST: '2001:db8::1' }, 0],
  [{ HOST: '127.example.com' }, 0],
  [{ TRUST_PROXY: '0' }, 0],
  [{ TRUST_PROXY: '2' }, 2],
] as const)('the settings %o trust %i proxies', ([env, trustedProxies]) => {
  expect(readConfig(env)).toMatchObject({ trustedProxies });
});

test('behind a proxy that speaks HTTPS, with nothing set, every cookie is Secure', async () => {
  const { visitor } = await startShop();
  const { headers } = await visitor.post(
    '/api/session',
    { password: PASSWORD },
    { 'X-Forwarded-Proto': 'https' },
  );
  expect(headers.getSetCookie()).toEqual(Array(2).fill(expect.stringContaining('; secure')));
});

test('with no proxy trusted, a forwarding header changes nothing, and the log says so once', async () => {
  const { visitor, server } = await startShop({ env: { TRUST_PROXY: '0' } });
  expect(
    await guessesFrom(
      visitor,
      eleven((index) => `192.0.2.${index}`),
    ),
  ).toEqual(TEN_THEN_REFUSED);
  const right = await visitor.post('/api/session', { password: PASSWORD });
  expect([right.status, Number(right.headers.get('Retry-After')) > 0]).toEqual([429, true]);
  expect(server.logLines.filter((line) => line.includes('TRUST_PROXY'))).toHaveLength(1);
});

test("behind a proxy only the proxy's own entry counts, and an IPv6 /64 is one caller", async () => {
  const { visitor } = await startShop();
  expect(
    await guessesFrom(
      visitor,
      eleven((index) => `192.0.2.${index}, 203.0.113.7`),
    ),
  ).toEqual(TEN_THEN_REFUSED);
  expect(
    await guessesFrom(
      visitor,
      eleven((index) => `2001:db8:0:1::${index}`),
    ),
  ).toEqual(TEN_THEN_REFUSED);
  expect(await guessesFrom(visitor, ['203.0.113.8', '2001:db8:0:2::1'])).toEqual([401, 401]);
});

test.for([
  ['203.0.113.7:50123', '203.0.113.7'],
  ['::ffff:203.0.113.7', '203.0.113.7'],
  ['[2001:DB8:0:01:a:b:c:d]:443', '2001:db8:0:1::/64'],
  ['2001:db8::1', '2001:db8:0:0::/64'],
  ['fe80::1%eth0', 'fe80:0:0:0::/64'],
  ['::', '0:0:0:0::/64'],
  ['anything else', 'unknown'],
])('%s is counted as %s', ([address, network]) => {
  expect(networkOf(address!)).toBe(network);
});

test('a request that is too large or too deep is refused with the limit', async () => {
  const { api } = await startShop();
  const refusals = [
    await api.post('/api/peptides', { ...PEPTIDE, name: 'x'.repeat(1024 * 1024) }),
    await api.post('/api/peptides', '['.repeat(100_000) + ']'.repeat(100_000)),
    await api.post('/api/batches', formOf({ coa: Buffer.alloc(10 * 1024 * 1024 + 2, '%PDF-') })),
  ];
  expect(refusals.map(({ status, body }) => [status, body.message])).toEqual([
    [413, 'The request must be less than 1MB'],
    [400, 'JSON may nest at most 32 levels deep'],
    [413, 'File size must be less than 10MB'],
  ]);
});

test('the log locates a fault, and holds no password, token or customer data', async () => {
  const { api, visitor, server } = await startShop();
  const { db, log } = server.services;
  const customer = {
    orderNumber: 'SECRET-77',
    customerName: 'Secret Sample',
    customerEmail: 'secret@example.com',
  };
  const { batchCode } = await server.given.batch();
  await visitor.post('/api/session', { password: 'secret guess' });
  await db.raw('alter table orders add constraint broken check (false)');
  const failed = await api.post('/api/coa-tracking?email=secret@example.com', { ...customer, batchCode });
  await db.raw('alter table orders drop constraint broken');
  for (const fail of [
    () => db.raw('select ?::text::integer', ['Secret "Sample"\n    at secret']),
    () => JSON.parse('{"name": Secret}'),
    () =>
      Promise.reject(
        new Error('No answer from https://store.example/?consumer_secret=1 for secret@example.com'),
      ),
  ]) {
    await Promise.resolve()
      .then(fail)
      .catch((error: unknown) => log.error({ err: error }, 'Failed'));
  }

  expect([failed.status, server.logLines.length]).toEqual([500, 4]);
  expect(JSON.parse(server.logLines[0]!)).toMatchObject({
    route: '/api/coa-tracking',
    err: { code: '23514', constraint: 'broken' },
  });
  const everything = server.logLines.join('') + failed.text;
  for (const secret of ['secret', PASSWORD, api.headers.Cookie!.split('=')[1]!])
    expect(everything.toLowerCase()).not.toContain(secret.toLowerCase());
});
