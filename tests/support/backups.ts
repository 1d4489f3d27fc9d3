import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Knex } from 'knex';
import { onTestFinished } from 'vitest';
import { discoverTables } from '#sync-server/backup/introspection.ts';
import { saveArchive } from '#sync-server/backup/save-archive.ts';
import { writeBackup } from '#sync-server/backup/write-backup.ts';
import { scratchDirectory } from './data-directory.ts';
import { sha256 } from './samples.ts';

/** A free name in a directory of its own, which is removed when the test ends. */
export async function scratchPath(name = 'shop.backup') {
  const directory = await scratchDirectory();
  onTestFinished(() => rm(directory, { recursive: true, force: true }));
  return join(directory, name);
}

export async function backUp(db: Knex, now?: Date) {
  const path = await scratchPath();
  await saveArchive(path, (file) => writeBackup(db, file, now));
  return path;
}

export function withChecksum(lines: string) {
  return gzipSync(`${lines}${JSON.stringify({ sha256: sha256(Buffer.from(lines)) })}\n`);
}

/** Every row of every table but the migrations' own, in a form that compares across databases. */
export async function contentsOf(db: Knex) {
  const contents: Record<string, string[]> = {};
  for (const table of (await discoverTables(db)).keys()) {
    if (!table.startsWith('knex_'))
      contents[table] = (await db(table)).map((row) => JSON.stringify(row)).sort();
  }
  return contents;
}
