import { expect, test } from 'vitest';
import { editOf } from '#shared-types/commands/edit.ts';
import { editSettings } from '#shared-types/settings/commands.ts';
import { DEFAULT_SETTINGS, type SettingsFields } from '#shared-types/settings/settings.ts';
import { startShop } from '#tests/support/shop.ts';

const BATCH_SEARCHES = ['/verify/', '/verification?code=', '/coa-lookup?type=batch&q=', '/coa-lookup?q='];
const VERDICT = /Product Verified|Batch Recalled|Verification Warning|BPC-157/;

async function shopWithOrder() {
  const shop = await startShop();
  const batch = await shop.server.given.batch({ customBatchCode: 'BPC010K7M2' });
  await shop.server.given.order({ batchCode: batch.batchCode, customerEmail: 'sample@example.com' });
  /** Where the page's "Did you mean" leads. The page itself must give nothing away. */
  async function suggestedBy(path: string, typed: string) {
    const { status, text } = await shop.visitor.get(path + encodeURIComponent(typed));
    expect(status, path + typed).toBe(404);
    expect(text).not.toMatch(VERDICT);
    return /Did you mean <a href="(.*?)"/.exec(text)?.[1]?.replaceAll('&amp;', '&');
  }
  return { ...shop, batch, suggestedBy };
}

test('a miswritten code is offered as a link on every page, and its verdict is not', async () => {
  const { api, batch, suggestedBy, server } = await shopWithOrder();
  await api.post(`/api/batches/${batch.id}/recall`, { reason: 'Retest', publicNotice: 'Please stop.' });
  await server.given.batch({ customBatchCode: 'Été/26-01' });

  for (const path of BATCH_SEARCHES) {
    for (const typed of [
      'BPCO1OK7M2',
      'bpc010 k7m2',
      'BPC–0l0–K7MZ',
      'Lot: BPC010K7M2',
      'Batch #BPC010K7M2.',
    ])
      expect(await suggestedBy(path, typed)).toBe('/verify/BPC010K7M2');
  }
  expect(await suggestedBy('/verification?code=', 'https://old.example/v/BPCO10K7M2')).toBe(
    '/verify/BPC010K7M2',
  );
  expect(await suggestedBy('/verify/', 'ete 2601')).toBe(`/verify/${encodeURIComponent('Été/26-01')}`);
});

test('nothing is offered for a part of a code, a wrong character, a pattern, or two codes that look alike', async () => {
  const { api, server, suggestedBy } = await shopWithOrder();
  for (const customBatchCode of ['A-10', 'AI0', 'C-10']) await server.given.batch({ customBatchCode });
  for (const customBatchCode of ['CI0', 'GONE-1'])
    await api.delete(`/api/batches/${(await server.given.batch({ customBatchCode })).id}`);

  for (const typed of [
    'BPC010K7M',
    'K7M2',
    'BPC010K7M3',
    'BPC010K7M22',
    'BPC010K7M_',
    'BPC%',
    '-',
    'a 10',
    'CI0',
    'gone 1',
  ])
    expect(await suggestedBy('/verification?code=', typed), typed).toBeUndefined();
});

test('an order number is offered without its caption, if there is such an order', async () => {
  const { visitor, suggestedBy } = await shopWithOrder();
  for (const typed of ['Order #1001', 'order no. 1001', 'Order number: 1001.', '№1001', '1 OO1', '1,001'])
    expect(await suggestedBy('/coa-lookup?q=', typed), typed).toBe('/coa-lookup?type=order&q=1001');
  for (const typed of ['Order #1002', '100', '100-1', 'Order'])
    expect(await suggestedBy('/coa-lookup?q=', typed), typed).toBeUndefined();
  expect((await visitor.get('/coa-lookup?type=order&q=1001')).text).toContain('Product Verified');
});

test('a suggestion needs the proof, and the allowance, that the lookup itself would', async () => {
  const { server, visitor, suggestedBy } = await shopWithOrder();
  const needProof = (orderLookupNeedsProof: boolean) =>
    server.run(
      editSettings,
      editOf<SettingsFields>(
        { ...DEFAULT_SETTINGS, orderLookupNeedsProof: !orderLookupNeedsProof },
        { orderLookupNeedsProof },
      ),
    );

  // As a batch search, whose own answer is never limited.
  const asBatch = '/coa-lookup?type=batch&q=';
  for (let number = 2000; number < 2020; number++) await suggestedBy(asBatch, `Order #${number}`);
  expect(await suggestedBy(asBatch, 'Order #1001')).toBeUndefined();
  expect((await visitor.get('/coa-lookup?q=Order+1001')).status).toBe(429);

  await server.services.db('rateLimits').delete();
  expect(await suggestedBy(asBatch, 'Order #1001')).toBeDefined();
  await needProof(true);
  for (const email of ['', 'other@example.com'])
    expect(await suggestedBy(`/coa-lookup?email=${email}&q=`, 'Order #1001')).toBeUndefined();
  const path = await suggestedBy('/coa-lookup?email=sample@example.com&q=', 'Order #1001');
  expect((await visitor.get(path!)).text).toContain('Product Verified');
});

test('an address that has lost its code or token asks for one', async () => {
  const { visitor } = await startShop();
  for (const path of ['/verify', '/verify/', '/V', '/v/'])
    expect(await visitor.get(path), path).toMatchObject({
      status: 200,
      text: expect.stringContaining('Verify Your Product'),
    });
  for (const path of ['/o', '/o/']) expect((await visitor.get(path)).text).toContain('Find the Certificate');
});
