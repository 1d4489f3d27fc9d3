import { expect, test } from 'vitest';
import { newId } from '#shared-types/values/random.ts';
import { PASSWORD, type ApiClient } from '#tests/support/api-client.ts';
import { startShop } from '#tests/support/shop.ts';
import { PASSWORD_CEILING } from './password-check.ts';
import { replacePassword } from './password.ts';

type Headers = Record<string, string>;

const signIn = (visitor: ApiClient, body: object, headers?: Headers) =>
  visitor.post('/api/session', { password: PASSWORD, ...body }, headers);

/** Signs in many times at once, and counts the replies by their status. */
async function burst(
  visitor: ApiClient,
  count: number,
  body: object,
  headers = (_: number): Headers => ({}),
) {
  const replies = await Promise.all(
    Array.from({ length: count }, (_, index) => signIn(visitor, body, headers(index))),
  );
  const tally: Record<number, number> = {};
  for (const { status } of replies) tally[status] = (tally[status] ?? 0) + 1;
  return tally;
}

const WRONG = { password: 'wrong' };
const fromAnywhere = (index: number) => ({ 'X-Forwarded-For': `192.0.2.${index}` });

/** Signs a device in and out, and returns the one cookie that its browser would still hold. */
async function formerDevice(visitor: ApiClient) {
  const device = { id: newId(), name: 'Office' };
  const { body, headers } = await signIn(visitor, { device });
  await visitor.send('DELETE', '/api/session', undefined, { Authorization: `Bearer ${body.token}` });
  return { device, Cookie: headers.getSetCookie()[1]!.split(';')[0]! };
}

test('right passwords never count, and a burst of wrong ones stops at ten', async () => {
  const { visitor } = await startShop();
  expect(await burst(visitor, 20, {})).toEqual({ 200: 20 });
  expect(await burst(visitor, 40, WRONG)).toEqual({ 401: 10, 429: 30 });
  expect(await burst(visitor, 1, {})).toEqual({ 429: 1 });
});

test("with nothing set, one visitor's typos behind a proxy do not lock out another", async () => {
  const { visitor } = await startShop();
  expect(await burst(visitor, 150, WRONG, () => fromAnywhere(1))).toEqual({ 401: 10, 429: 140 });
  expect((await signIn(visitor, {}, fromAnywhere(2))).status).toBe(200);
});

test('strangers share one ceiling whatever they claim, and known devices sign in beneath it', async () => {
  const { api, visitor, server, tablets } = await startShop({ tablets: 1 });
  const [office, revoked] = [await formerDevice(visitor), await formerDevice(visitor)];
  await api.post(`/api/devices/${revoked.device.id}/revoke`);

  expect(await burst(visitor, PASSWORD_CEILING.attempts + 30, WRONG, fromAnywhere)).toEqual({
    401: PASSWORD_CEILING.attempts,
    429: 30,
  });

  const { device, Cookie } = office;
  const strangers: Headers[] = [
    {},
    { Authorization: 'Bearer made-up' },
    { Cookie: revoked.Cookie },
    { Cookie: revoked.Cookie.replace(revoked.device.id, device.id) },
  ];
  for (const headers of strangers) {
    expect(await signIn(visitor, { device }, { ...fromAnywhere(250), ...headers })).toMatchObject({
      status: 429,
      body: { message: expect.stringContaining('only devices that have signed in before') },
    });
  }
  expect((await signIn(visitor, { device }, { Cookie })).status).toBe(200);

  // This tablet has no cookies, and is known by the session that a new password ended.
  await replacePassword(server.services.db, 'a newer password');
  await tablets[0].signIn('a newer password');
  expect(await tablets[0].syncFully()).toBe('online');
});

test('a known device has ten wrong passwords of its own, whatever address it claims', async () => {
  const { visitor } = await startShop();
  const { Cookie } = await formerDevice(visitor);
  const claims = (index: number) => ({ ...fromAnywhere(index), Cookie });
  expect(await burst(visitor, 20, WRONG, claims)).toEqual({ 401: 10, 429: 10 });
  expect((await signIn(visitor, {}, fromAnywhere(1))).status).toBe(200);
});
