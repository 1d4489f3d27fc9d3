import { expect, test } from 'vitest';
import { startShop } from '#tests/support/shop.ts';

const RIGHT_EMAIL = '1001?email=sample@example.com';

async function shopWithOrder() {
  const { server, visitor } = await startShop();
  const { batchCode } = await server.given.batch();
  await server.given.order({ batchCode, customerEmail: 'sample@example.com' });
  /** Asks all at once, and counts the replies by their status. */
  async function ask(count: number, question: (index: number) => string) {
    const replies = await Promise.all(
      Array.from({ length: count }, (_, index) => visitor.get(`/api/verification/order/${question(index)}`)),
    );
    const tally: Record<number, number> = {};
    for (const { status } of replies) tally[status] = (tally[status] ?? 0) + 1;
    return tally;
  }
  return { db: server.services.db, visitor, ask };
}

test('an address gets 20 different numbers an hour, however it spells and repeats them', async () => {
  const { db, visitor, ask } = await shopWithOrder();
  const spellings = (index: number) => ['1001', '%231001', '%201001'][index % 3]!;

  expect(await ask(30, spellings)).toEqual({ 200: 30 });
  expect(await ask(60, (index) => `${2000 + index}`)).toEqual({ 404: 19, 429: 41 });

  expect(await ask(5, () => '3000')).toEqual({ 429: 5 });
  expect(await ask(3, spellings)).toEqual({ 200: 3 });
  expect(await ask(1, () => RIGHT_EMAIL)).toEqual({ 200: 1 });
  const refused = await visitor.get('/coa-lookup?q=3001');
  expect(refused.text).toMatch(/Too many order lookups. Try again in (59|60) minutes/);

  await db('rateLimits').decrement('expire', 3_600_000);
  expect(await ask(21, (index) => `${4000 + index}`)).toEqual({ 404: 20, 429: 1 });
});

test('200 lookups at once with the right email use up nothing', async () => {
  const { ask } = await shopWithOrder();
  expect(await ask(200, () => RIGHT_EMAIL)).toEqual({ 200: 200 });
  expect(await ask(20, (index) => `${2000 + index}`)).toEqual({ 404: 20 });
});

test('one number does not allow endless guesses at its email, and a right guess then looks like a wrong one', async () => {
  const { db, ask } = await shopWithOrder();

  expect(await ask(30, () => '1001?email=typo@example.com')).toEqual({ 200: 30 });
  expect(await ask(60, (index) => `1001?email=guess${index}@example.com`)).toEqual({ 200: 19, 429: 41 });

  expect(await ask(1, () => RIGHT_EMAIL)).toEqual({ 429: 1 });
  expect(JSON.stringify(await db('rateLimits').pluck('seen'))).not.toContain('example.com');
});
