import { readFile } from 'node:fs/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { checkFile, FILE_RULES } from '#shared-types/files/file-rules.ts';
import { formOf } from '#tests/support/api-client.ts';
import { aPdf, sha256 } from '#tests/support/samples.ts';
import { startShop } from '#tests/support/shop.ts';
import { prepareFile } from './prepare-file.ts';

test('pictures that arrive together are unpacked one at a time, and none is kept unpacked', async () => {
  const picture = await sharp({ create: { width: 1500, height: 1500, channels: 3, background: '#7694e6' } })
    .jpeg({ progressive: true })
    .toBuffer();
  const uploads = [picture, picture.subarray(0, 200), picture, picture, picture];

  const work = { isDone: false, mostAtOnce: 0 };
  const outcomes = Promise.allSettled(uploads.map((bytes) => prepareFile(bytes, FILE_RULES.picture)));
  void outcomes.then(() => (work.isDone = true));
  while (!work.isDone) {
    work.mostAtOnce = Math.max(work.mostAtOnce, sharp.counters().process);
    await nextTurn();
  }

  expect((await outcomes).map(({ status }) => status === 'fulfilled')).toEqual([
    true,
    false,
    true,
    true,
    true,
  ]);
  expect(work.mostAtOnce).toBe(1);
  expect(sharp.cache().items.current).toBe(0);
});

test('a PDF with lines before its header is a certificate, and one that is cut short is refused', async () => {
  const { api, server, visitor } = await startShop();
  const { id, batchCode } = await server.given.batch();
  const coa = await readFile(new URL('../../tests/fixtures/coa-with-preamble.pdf', import.meta.url));
  const cut = coa.subarray(0, -300);

  for (const reply of [
    await api.put(`/api/batches/${id}`, formOf({ coa: cut })),
    await api.put(`/api/files/${sha256(cut)}`, cut),
  ])
    expect([reply.status, reply.body.message]).toEqual([400, expect.stringContaining('cut short')]);

  expect((await api.put(`/api/batches/${id}`, formOf({ coa }))).status).toBe(200);
  const { coaUrl } = (await visitor.get(`/api/batches/code/${batchCode}`)).body;
  const { headers } = await visitor.get(new URL(coaUrl, server.url).pathname);
  expect(headers.get('content-type')).toBe('application/pdf');
});

test('a PDF may end in stray text, but not in half of a later revision', async () => {
  const pdf = await aPdf();
  const endingIn = (tail: string) => checkFile(FILE_RULES.coa, Buffer.concat([pdf, Buffer.from(tail)]));
  for (const tail of ['\r\n--part42--\r\n', '\0'.repeat(4096), `<html>${'<p>Thank you</p>'.repeat(200)}`])
    expect(endingIn(tail)).toEqual({ type: 'application/pdf' });
  expect(endingIn('\n9 0 obj\n<< /Length 90')).toEqual({ problem: expect.stringContaining('cut short') });
});
