import { execFile } from 'node:child_process';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { scratchDirectory } from '../support/data-directory.ts';
import { makeCertificate } from '../support/make-certificate.ts';

test('read-coas prints a line for each file, and scores them against labels.json', async () => {
  const folder = await scratchDirectory();
  onTestFinished(() => rm(folder, { recursive: true }));
  const labels = [{ file: 'a.pdf', lot: 'A-1', purity: [99.2], netContentMg: [10.1], reportNumber: null }];
  await writeFile(join(folder, 'labels.json'), JSON.stringify(labels));
  await writeFile(join(folder, 'a.pdf'), await makeCertificate({ lot: 'A-1', purity: '99.1%' }));
  await writeFile(join(folder, 'b.pdf'), '%PDF-1.7\n');

  const script = join(import.meta.dirname, 'read-coas.ts');
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['--import', 'tsx', script, folder]);

  expect(
    stdout
      .trim()
      .split('\n')
      .map((line): unknown => JSON.parse(line)),
  ).toEqual([
    {
      file: 'a.pdf',
      seconds: expect.any(Number),
      certificates: [
        {
          lab: 'Larkfield Analytical',
          reportNumber: null,
          product: null,
          lot: 'A-1',
          reportDate: null,
          purity: [99.1],
          netContentMg: [],
          endotoxin: null,
          heavyMetals: null,
          verifyUrl: null,
        },
      ],
    },
    { file: 'b.pdf', seconds: expect.any(Number), certificates: [] },
  ]);
  expect(stderr).toMatch(/those five +of 3: 1 right \(33.3%\), 1 blank \(33.3%\), 1 wrong/);
});
