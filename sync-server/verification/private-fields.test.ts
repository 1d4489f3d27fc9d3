import { expect, test } from 'vitest';
import { startPackingShop } from '#tests/packing/packing-shop.ts';
import { formOf } from '#tests/support/api-client.ts';
import { aPdf } from '#tests/support/samples.ts';

/** Every private field holds the word, or one of these figures: the price, the quantity, and what is left of it. */
const MARKERS = /secret|86,?421|86,?41\d|7,?531\.97|753197/i;
const CODES = ['LOT-GOOD', 'LOT-RECALLED', 'LOT-HELD'];

async function shopOfSecrets() {
  const shop = await startPackingShop([{ name: 'BPC-157 10mg', sku: 'SECRET-SKU', quantity: 2 }]);
  const { server, api } = shop;
  const address = {
    address1: 'Secret Lane',
    address2: 'Secret',
    city: 'Secret',
    state: 'Secret',
    postcode: 'Secret',
    country: 'Secret',
  };
  const person = { firstName: 'Ada', lastName: 'Secret', phone: 'Secret', ...address };
  await shop.changeInStore({
    billing: { ...person, email: 'secret@example.com' },
    shipping: person,
    paymentMethod: 'Secret',
    customerNote: 'Secret',
  });
  const peptide = await server.given.peptide();
  const [good, recalled] = await Promise.all(
    CODES.map((customBatchCode) =>
      server.given.batch({
        peptideId: peptide.id,
        customBatchCode,
        status: customBatchCode === 'LOT-HELD' ? 'pending' : 'approved',
        sellerName: 'Secret',
        supplierLot: 'Secret',
        labName: 'Secret',
        shortLink: `https://secret.example/${customBatchCode}`,
        price: '7531.97',
        quantity: 86_421,
        addToInventory: true,
        purityResult: '99%',
      }),
    ),
  );
  for (const { id } of (await api.get('/api/inventory')).body)
    await api.put(`/api/inventory/${id}`, { location: 'Secret', notes: 'Secret' });
  const reports = `/api/batches/${good.id}/reports`;
  await api.post(reports, formOf({ file: await aPdf(), labName: 'Secret', reportNumber: 'R-1' }));
  const mistake = {
    file: await aPdf('Mistake'),
    reportNumber: 'Secret',
    lot: 'Secret',
    purityResult: 'Secret',
  };
  await api.delete(`${reports}/${(await api.post(reports, formOf(mistake))).body.id}`);
  for (const { batchCode } of [good, recalled]) {
    await server.given.order({ batchCode, force: true });
    await server.given.order({
      orderNumber: '1002',
      batchCode,
      customerName: 'Ada Secret',
      staffNote: 'Secret',
    });
  }
  await api.post(`/api/batches/${recalled.id}/recall`, { reason: 'Secret', publicNotice: 'Set it aside.' });
  return { ...shop, peptide };
}

/** Follows every link and picture from these addresses, with no session. Gives each reply, headers too, by address. */
async function walk(origin: string, starts: string[]) {
  const replies = new Map<string, { status: number; text: string }>();
  const paths = new Set(starts);
  for (const path of paths) {
    const reply = await fetch(origin + path);
    const body = /html|json/.test(reply.headers.get('content-type') ?? '') ? await reply.text() : '';
    replies.set(path, { status: reply.status, text: JSON.stringify([...reply.headers]) + body });
    for (const [, link] of body.matchAll(/"(\/(?:files|coas|coa-lookup|verif)[^"]*)"/g))
      paths.add(link.replaceAll('&amp;', '&'));
  }
  return replies;
}

test('no public page or reply holds a private field', async () => {
  const { server, api } = await shopOfSecrets();
  await api.put('/api/settings', { publicLibrary: true });
  const queries = ['1001', '1002', '1001&email=secret@example.com'];
  const replies = await walk(server.url, [
    '/verification',
    '/coas?q=bpc',
    '/api/verification/products',
    ...CODES.flatMap((code) =>
      ['/v/', '/api/batches/code/', '/api/verification/batch/', '/coa-lookup?type=batch&q='].map(
        (path) => path + code,
      ),
    ),
    ...queries.flatMap((query) => [
      `/coa-lookup?q=${query}`,
      `/api/verification/order/${query.replace('&', '?')}`,
    ]),
    ...(await server.rows('orders')).map(({ slipToken }) => `/o/${slipToken}`),
  ]);
  expect([...replies.keys()].join(' ')).toMatch(
    /(?=.*\/coas\/bpc)(?=.*\/files\/\w+\/display)(?=.*\/verify\/LOT-RECALLED)/,
  );
  for (const [path, { status, text }] of replies) {
    expect(status, path).toBe(200);
    // Random ids and hashes could hold any figure.
    expect(text.replace(/[0-9a-f-]{32,}|bpc-157-10mg-\w+/g, ''), path).not.toMatch(MARKERS);
  }
});

test('with the library off, its routes are 404 and nothing lists batches', async () => {
  const { server, peptide } = await shopOfSecrets();
  const library = ['/coas', '/coas?q=LOT-GOOD', peptide.libraryUrl, '/api/verification/products'];
  const replies = await walk(server.url, [...library, '/verification', '/coa-lookup', '/v/LOT-']);
  expect(library.map((path) => replies.get(path)?.status)).toEqual([404, 404, 404, 404]);
  for (const [path, { text }] of replies) expect(text, path).not.toMatch(/LOT-[GRH]|BPC-157|href="\/coas/);
  expect(await (await fetch(`${server.url}/v/LOT-GOOD`)).text()).not.toMatch(/LOT-[RH]|href="\/coas/);
});
