import { readFile } from 'node:fs/promises';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { editOf } from '#shared-types/commands/edit.ts';
import { editSettings } from '#shared-types/settings/commands.ts';
import { DEFAULT_SETTINGS, type SettingsFields } from '#shared-types/settings/settings.ts';
import { formOf } from '#tests/support/api-client.ts';
import { aPdf, aPng, sha256 } from '#tests/support/samples.ts';
import { startShop } from '#tests/support/shop.ts';

const PHOTO = await readFile(new URL('../../tests/fixtures/photo-with-gps.jpg', import.meta.url));

async function download(url: string, headers = {}) {
  return Buffer.from(await (await fetch(url, { headers })).arrayBuffer());
}

test('a public picture has no metadata at either address, and staff still get the original', async () => {
  const { api, server } = await startShop();
  expect((await sharp(PHOTO).metadata()).exif).toBeDefined();
  await server.given.batch({ peptideId: (await server.given.peptide({ image: PHOTO })).id });
  const address = `${server.url}/files/${sha256(PHOTO)}`;

  for (const url of [address, `${address}/display`]) {
    const { format, exif, xmp, iptc, comments } = await sharp(await download(url)).metadata();
    expect({ format, exif, xmp, iptc, comments }).toEqual({ format: 'webp' });
  }
  expect(await download(address, api.headers)).toEqual(PHOTO);
});

test('a COA is saved under its product and batch, and one that batches share names no batch', async () => {
  const { server, visitor } = await startShop();
  const [own, greek, shared] = [await aPdf('Own'), await aPdf('Greek'), await aPdf('Shared')];
  const { id: peptideId } = await server.given.peptide({ name: 'Thymosin α1 "x"\u202e' });
  await server.given.batch({ customBatchCode: 'LOT77A', coa: own });
  await server.given.batch({ customBatchCode: '../7;#', coa: greek, peptideId });
  for (const customBatchCode of ['ONE', 'TWO']) await server.given.batch({ customBatchCode, coa: shared });
  const nameOf = async (file: Uint8Array) =>
    (await visitor.get(`/files/${sha256(file)}`)).headers.get('Content-Disposition');

  expect(await nameOf(own)).toBe('inline; filename="COA-BPC-157-10mg-LOT77A.pdf"');
  expect(await nameOf(greek)).toBe(
    `inline; filename="COA-Thymosin-_1-x-10mg-..-7-.pdf"; filename*=UTF-8''COA-Thymosin-%CE%B11-x-10mg-..-7-.pdf`,
  );
  expect(await nameOf(shared)).toBe(`inline; filename="COA-BPC-157-10mg-${sha256(shared).slice(0, 8)}.pdf"`);
});

test('a file is public only while a customer page refers to it', async () => {
  const { api, visitor, server } = await startShop();
  const [mistake, coa, unattached] = [await aPdf('Invoice'), await aPdf('Right'), await aPdf('Stray')];
  const [image, qrCode, logo] = [
    await aPng({ width: 8 }),
    await aPng({ width: 9 }),
    await aPng({ width: 10 }),
  ];
  async function publicFiles() {
    const names = [];
    for (const [name, file] of Object.entries({ mistake, coa, unattached, image, qrCode, logo })) {
      const path = `/files/${sha256(file)}`;
      if ((await visitor.get(path)).status === 200) names.push(name);
      else expect([401, 404]).toContain((await visitor.get(`${path}/display`)).status);
    }
    return names;
  }

  for (const file of [unattached, logo]) await api.put(`/api/files/${sha256(file)}`, file);
  const peptide = await server.given.peptide({ image });
  expect(await publicFiles()).toEqual([]);

  const batch = await server.given.batch({ peptideId: peptide.id, coa: mistake });
  expect(await publicFiles()).toEqual(['mistake', 'image']);

  await api.put(`/api/batches/${batch.id}`, formOf({ coa, qrCode }));
  await server.run(editSettings, editOf<SettingsFields>(DEFAULT_SETTINGS, { logoFile: sha256(logo) }));
  expect(await publicFiles()).toEqual(['coa', 'image', 'qrCode', 'logo']);

  await api.delete(`/api/batches/${batch.id}`);
  expect(await publicFiles()).toEqual(['logo']);
});

test('no cache outlives a replacement, and the old COA opens for working sessions only', async () => {
  const { api, visitor, server, tablets } = await startShop({ tablets: 1 });
  const old = await aPdf('Old');
  const { id, coaUrl } = await server.given.batch({ coa: old });
  const { headers } = await visitor.get(coaUrl);
  const cached = { 'If-None-Match': headers.get('ETag')!, 'Cache-Control': 'max-age=0' };
  expect(headers.get('Cache-Control')).toBe('private, no-cache');
  expect((await visitor.get(coaUrl, cached)).status).toBe(304);

  await api.put(`/api/batches/${id}`, formOf({ coa: await aPdf('New') }));

  expect((await visitor.get(coaUrl, cached)).status).toBe(401);
  const { token, device } = await tablets[0].db.readMeta();
  const bearer = { Authorization: `Bearer ${token}` };
  for (const session of [api.headers, bearer])
    expect(await download(server.url + coaUrl, session)).toEqual(old);
  await api.post(`/api/devices/${device!.id}/revoke`);
  expect((await visitor.get(coaUrl, bearer)).status).toBe(401);
});
