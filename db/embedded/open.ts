import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { PGlite } from '@electric-sql/pglite';
import { syncPath } from '../sync-path.ts';
import { lockDirectory } from './lock.ts';
import type { WireEngine } from './socket.ts';

/** The sizes say how much spent log a checkpoint keeps for reuse. */
const SETTINGS = ['fsync=on', 'wal_sync_method=fsync', 'min_wal_size=32MB', 'max_wal_size=64MB'];

export async function openEmbedded(dataDir: string): Promise<WireEngine> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const release = await lockDirectory(dataDir);
  try {
    const directory = join(dataDir, 'database');
    if (!existsSync(directory)) await initialise(dataDir, directory);
    const engine = await startEngine(directory);
    return {
      exchange: (message) => exchange(engine, message),
      async close() {
        await engine.close();
        await release();
      },
    };
  } catch (error) {
    await release();
    throw error;
  }
}

/** Not `execProtocolRaw`, which also parses every answer and keeps the result for as long as the engine runs. */
async function exchange(engine: PGlite, message: Uint8Array): Promise<Buffer> {
  const parts: Uint8Array[] = [];
  // Copied, because the engine reuses the memory behind each part.
  await engine.execProtocolRawStream(message, { onRawData: (part) => parts.push(part.slice()) });
  return Buffer.concat(parts);
}

/** A kill in mid-initialisation leaves a directory that never opens, so it is made aside and renamed when whole. */
async function initialise(dataDir: string, directory: string): Promise<void> {
  const { PGlite } = await import('@electric-sql/pglite');
  const draft = `${directory}.new`;
  await rm(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  for (const entry of await readdir(draft, { recursive: true })) syncPath(join(draft, entry));
  await rename(draft, directory);
  syncPath(dataDir);
}

async function startEngine(directory: string): Promise<PGlite> {
  // Loaded here, so that a server on PostgreSQL never pays for it.
  const { PGlite } = await import('@electric-sql/pglite');
  const { DurableFs } = await import('./durable-fs.ts');
  const startParams = [
    ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
    ...SETTINGS.flatMap((setting) => ['-c', setting]),
  ];
  return PGlite.create({ fs: new DurableFs(directory), startParams });
}
