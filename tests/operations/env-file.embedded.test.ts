import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchPath } from '#tests/support/backups.ts';
import { runCli } from '#tests/support/installation.ts';

async function runWith(envFile: string, words: string[], env = {}) {
  const path = await scratchPath('.env');
  await writeFile(path, envFile);
  const directory = dirname(path);
  return { ...(await runCli(words, env, directory)), hasMadeShop: existsSync(join(directory, 'data')) };
}

test('a value that .env would cut short, or a short password, stops the start and says how to quote it', async () => {
  for (const [line, env] of [
    ['ADMIN_PASSWORD=Pep#tide-long-secret', {}],
    ['ADMIN_PASSWORD=long-enough#secret', {}],
    ['export ADMIN_PASSWORD = long enough #1 secret\r\n', {}],
    ['ADMIN_PASSWORD=#all-of-it-secret', {}],
    ['ADMIN_PASSWORD="long-enough"secret"', {}],
    ['WOOCOMMERCE_WEBHOOK_SECRET=abc#secret', {}],
    ['', { ADMIN_PASSWORD: 'secret7' }],
  ] as const) {
    const { code, output, hasMadeShop } = await runWith(line, ['serve'], env);
    expect({ code, hasMadeShop }, line).toEqual({ code: 1, hasMadeShop: false });
    expect(output).toMatch(/^(ADMIN_PASSWORD|WOOCOMMERCE_WEBHOOK_SECRET): .*in quotes.*\n$/);
    expect(output).not.toContain('secret');
  }
});

test("quotes, comments, other programs' values and values that the environment overrides are accepted", async () => {
  const envFile = [
    '# ADMIN_PASSWORD=old#one',
    `ADMIN_PASSWORD='Pep#tide "long" secret' # the shop's`,
    'WOOCOMMERCE_WEBHOOK_SECRET=abc # from the store',
    'DATA_DIR=elsewhere #a comment',
    'COLOUR=#fff',
    'PORT=80#80',
  ].join('\n');
  const { output } = await runWith(envFile, ['backup', 'shop.backup']);
  expect(output).toMatch(/There is no shop in .*elsewhere\. /);
});
