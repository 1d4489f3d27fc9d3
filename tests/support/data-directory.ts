import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { openEmbedded } from '#db/embedded/open.ts';

/** An initialised embedded database with no tables. Copying it saves each test the seconds of a first start. */
const TEMPLATE = fileURLToPath(new URL('../../node_modules/.cache/empty-database', import.meta.url));

export async function prepareTemplate() {
  if (existsSync(TEMPLATE)) return;
  const draft = `${TEMPLATE}-${process.pid}`;
  await mkdir(draft, { recursive: true });
  await (await openEmbedded(draft)).close();
  await rename(join(draft, 'database'), TEMPLATE);
  await rm(draft, { recursive: true });
}

export function scratchDirectory() {
  return mkdtemp(join(tmpdir(), 'batch-tracker-'));
}

export async function newDataDirectory() {
  const dataDir = await scratchDirectory();
  await cp(TEMPLATE, join(dataDir, 'database'), { recursive: true });
  return dataDir;
}
