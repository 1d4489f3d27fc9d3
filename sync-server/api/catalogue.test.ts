import sharp from 'sharp';
import { expect, test } from 'vitest';
import { formOf } from '#tests/support/api-client.ts';
import { readQr } from '#tests/support/read-qr.ts';
import { aPdf, aPng } from '#tests/support/samples.ts';
import { startShop } from '#tests/support/shop.ts';

const MB = 1024 * 1024;
const padded = (bytes: Buffer, size: number) => Buffer.concat([bytes, Buffer.alloc(size - bytes.length)]);
const bytesAt = async (url: string, headers = {}) =>
  Buffer.from(await (await fetch(url, { headers })).arrayBuffer());

test('a peptide is created, edited field by field, listed and deleted, and its picture is resized', async () => {
  const { server, api } = await startShop();
  const peptide = await server.given.peptide({
    name: ' TB-500 ',
    dose: '2.5',
    prefix: 'tb',
    image: await aPng(),
  });
  expect(peptide).toMatchObject({ name: 'TB-500', dose: 2.5, doseUnit: 'mg', prefix: 'TB' });
  expect(await sharp(await bytesAt(server.url + peptide.imageUrl, api.headers)).metadata()).toMatchObject({
    width: 800,
    height: 600,
  });

  expect((await api.put(`/api/peptides/${peptide.id}`, { doseUnit: 'mcg' })).body).toEqual({
    ...peptide,
    doseUnit: 'mcg',
  });
  const other = await server.given.peptide({ name: 'AOD-9604' });
  expect((await api.get('/api/peptides?page=2&per_page=1')).body).toMatchObject([{ id: peptide.id }]);

  expect((await api.delete(`/api/peptides/${peptide.id}`)).status).toBe(200);
  expect((await api.get('/api/peptides')).body).toEqual([other]);
  expect((await api.delete(`/api/peptides/${peptide.id}`)).status).toBe(404);
});

test('peptides are listed as the screens list them, across pages too', async () => {
  const { server, api } = await startShop();
  for (const name of ['Fragment 10', 'fragment 2', 'Élan']) await server.given.peptide({ name });
  const namesAt = async (query: string) =>
    (await api.get(`/api/peptides${query}`)).body.map(({ name }) => name);
  expect(await namesAt('')).toEqual(['Élan', 'fragment 2', 'Fragment 10']);
  expect(await namesAt('?page=2&per_page=2')).toEqual(['Fragment 10']);
});

test('a batch gets a generated code, keeps its COA byte for byte, and a PUT changes only what it names', async () => {
  const { server, api } = await startShop();
  const coa = await aPdf();
  const batch = await server.given.batch({
    coa,
    purityResult: '99.4%',
    purityPass: true,
    labResultsUrl: 'https://lab.example/7',
  });
  expect(batch.batchCode).toMatch(/^BPC010[2-9A-HJKMNP-Z]{4}$/);
  expect(batch).toMatchObject({
    price: '18.75',
    expiryDate: '2099-03-01',
    verdict: 'verified',
    peptide: { name: 'BPC-157' },
  });
  expect(await bytesAt(server.url + batch.coaUrl)).toEqual(coa);
  expect(await server.rows('inventoryItems')).toEqual([]);

  const edited = await api.put(
    `/api/batches/${batch.id}`,
    formOf({ purityResult: '99.5%', labResultsUrl: '', qrCode: await aPng() }),
  );
  expect(edited.body).toEqual({
    ...batch,
    purityResult: '99.5%',
    labResultsUrl: null,
    qrCodeUrl: expect.stringMatching(/^\/files\//),
  });
  expect((await api.get('/api/batches')).body).toEqual([edited.body]);
});

test.each([
  ['BPC010K7M2', 'HTTPS://SHOP.EXAMPLE/V/BPC010K7M2'],
  ['A/B #7', 'https://shop.example/verify/A%2FB%20%237'],
])('the QR code of %s holds the public URL, and leads to the batch', async (customBatchCode, address) => {
  const { server, api, visitor } = await startShop({ env: { PUBLIC_URL: 'https://shop.example/' } });
  const batch = await server.given.batch({ customBatchCode });
  const { qrCode } = (await api.post(`/api/batches/${batch.id}/qr`)).body;
  expect(await readQr(Buffer.from(qrCode.split(',')[1], 'base64'))).toBe(address);
  expect((await visitor.get(new URL(address).pathname)).text).toContain('Product Verified');
});

test('there is no QR code until there is a public URL', async () => {
  const { server, api } = await startShop();
  expect(await api.post(`/api/batches/${(await server.given.batch()).id}/qr`)).toMatchObject({
    status: 409,
    body: { code: 'no_public_url', message: expect.stringContaining('PUBLIC_URL') },
  });
});

test('records in use cannot be deleted, and the code of a deleted batch is never used again', async () => {
  const { server, api } = await startShop();
  const [packed, unused] = [
    await server.given.batch(),
    await server.given.batch({ customBatchCode: 'LOT-1' }),
  ];
  await server.given.order({ batchCode: packed.batchCode });
  expect(await api.delete(`/api/batches/${packed.id}`)).toMatchObject({
    status: 409,
    body: { code: 'in_use' },
  });
  expect(await api.delete(`/api/peptides/${packed.peptideId}`)).toMatchObject({
    status: 409,
    body: { code: 'in_use' },
  });

  expect((await api.delete(`/api/batches/${unused.id}`)).status).toBe(200);
  await expect(server.given.batch({ customBatchCode: ' lot-1 ' })).rejects.toThrow('409');
});

test('a bad batch is refused with its cause, and saves nothing', async () => {
  const { server, api } = await startShop();
  const { peptideId } = await server.given.batch({ customBatchCode: 'TAKEN' });
  const coa = await aPdf();
  const good = {
    peptideId,
    sellerName: 'Harbor Labs',
    price: '5',
    quantity: 5,
    manufactureDate: '2026-01-01',
    expiryDate: '2027-01-01',
    coa,
  };
  const cases: [Parameters<typeof formOf>[0], number, string, string?][] = [
    [{ sellerName: ' ' }, 400, 'Please fill in all required fields', 'sellerName'],
    [{ coa: await aPng() }, 400, 'Only PDF files are allowed for COA documents', 'coa'],
    [
      { coa: Buffer.from('<script>alert(1)</script>%PDF-1.4') },
      400,
      'Only PDF files are allowed for COA documents',
      'coa',
    ],
    [{ coa: padded(coa, 10 * MB + 1) }, 413, 'File size must be less than 10MB', 'coa'],
    [{ coa: padded(coa, 12 * MB) }, 413, 'File size must be less than 10MB', 'coa'],
    [{ customBatchCode: 'taken' }, 409, 'Batch code taken already exists', 'batchCode'],
    [{ expiryDate: '2027-02-30' }, 400, 'Expiry date must be a real date', 'expiryDate'],
    [{ expiryDate: '2025-12-31' }, 400, 'Expiry date cannot be before the manufacture date', 'expiryDate'],
    [{ quantity: 2 ** 31 }, 400, 'Quantity must be a whole number from 0 to 1,000,000', 'quantity'],
    [{ price: '1.999' }, 400, 'Price must be an amount', 'price'],
    [{ labResultsUrl: 'javascript:alert(1)' }, 400, 'must be a link that starts with http', 'labResultsUrl'],
    [{ status: 'great' }, 400, 'Status must be one of', 'status'],
    [{ peptideId: 'nothing' }, 404, 'Peptide not found'],
  ];
  for (const [fault, status, message, field] of cases) {
    const reply = await api.post('/api/batches', formOf({ ...good, ...fault }));
    expect([reply.status, reply.body.message, reply.body.field]).toEqual([
      status,
      expect.stringContaining(message),
      field,
    ]);
  }
  expect(await api.post('/api/batches', '{"sellerName":')).toMatchObject({
    status: 400,
    body: { code: 'invalid_json' },
  });
  expect(await server.rows('batches')).toHaveLength(1);
  expect(await server.services.db('fileContents')).toEqual([]);
  expect((await api.post('/api/batches', formOf(good))).status).toBe(201);
});

test('a bad picture is refused with its cause, whatever its name, and saves nothing', async () => {
  const { server, api } = await startShop();
  const png = await aPng();
  const cases: [Buffer, number, string][] = [
    [await aPdf(), 400, 'Please upload an image file'],
    [Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"/>'), 400, 'Please upload an image file'],
    [png.subarray(0, 100), 400, 'The image could not be read'],
    [padded(png, 5 * MB + 1), 413, 'Image size must be less than 5MB'],
  ];
  for (const [image, status, message] of cases) {
    const reply = await api.post(
      '/api/peptides',
      formOf({ name: 'BPC-157', dose: 10, prefix: 'BPC', image }),
    );
    expect([reply.status, reply.body.message]).toEqual([status, expect.stringContaining(message)]);
  }
  expect(await server.rows('peptides')).toEqual([]);
});
