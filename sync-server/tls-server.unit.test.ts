import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import https from 'node:https';
import { expect, onTestFinished, test } from 'vitest';
import { newCertificate } from '#tests/support/certificate.ts';
import { listen } from './listen.ts';

test('a renewed certificate is taken up with no restart', async () => {
  const [old, renewed] = [await newCertificate(), await newCertificate()];
  const listener = await listen(
    { host: '127.0.0.1', port: 0, tls: { certPath: old.path, keyPath: old.keyPath } },
    (_, response) => response.end(),
  );
  onTestFinished(() => listener.close());
  const isTrustedBy = ({ tls }: typeof old) =>
    once(https.get(listener.url, { ca: tls.cert, agent: false }), 'response').then(
      () => true,
      () => false,
    );
  expect([await isTrustedBy(old), await isTrustedBy(renewed)]).toEqual([true, false]);

  await writeFile(old.path, renewed.tls.cert);
  expect(await isTrustedBy(old)).toBe(true);
  await writeFile(old.keyPath, renewed.tls.key);
  await expect.poll(() => isTrustedBy(renewed), { timeout: 60_000 }).toBe(true);
});
