import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { PGlite } from '@electric-sql/pglite';
import { ensureRoom } from '../disk.ts';
import { syncPath } from '../sync-path.ts';
import type { DurableFs } from './durable-fs.ts';
import { refusal, throwOnCrash } from './engine-crash.ts';
import { lockDirectory } from './lock.ts';
import type { WireEngine } from './socket.ts';

/** The sizes say how much spent log a checkpoint keeps for reuse. */
const SETTINGS = ['fsync=on', 'wal_sync_method=fsync', 'min_wal_size=32MB', 'max_wal_size=64MB'];
/** About what an empty database takes. */
const EMPTY_BYTES = 40 * 1024 * 1024;

export async function openEmbedded(dataDir: string): Promise<WireEngine> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const release = await lockDirectory(dataDir);
  try {
    const directory = join(dataDir, 'database');
    if (!existsSync(directory)) await initialise(dataDir, directory);
    const engine = await startEngine(directory);
    return { ...engine, close: () => engine.close().finally(release) };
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
  ensureRoom(dataDir, EMPTY_BYTES);
  await (await PGlite.create(draft)).close();
  for (const entry of await readdir(draft, { recursive: true })) syncPath(join(draft, entry));
  await rename(draft, directory);
  syncPath(dataDir);
}

async function startEngine(directory: string): Promise<WireEngine> {
  // Loaded here, so that a server on PostgreSQL never pays for it.
  const { PGlite } = await import('@electric-sql/pglite');
  const { DurableFs } = await import('./durable-fs.ts');
  const startParams = [
    ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
    ...SETTINGS.flatMap((setting) => ['-c', setting]),
  ];
  const fs = new DurableFs(directory);
  try {
    return wireEngineOf(await PGlite.create({ fs, startParams }), fs);
  } catch (error) {
    throw fs.diskFull ?? error;
  }
}

function wireEngineOf(engine: PGlite, fs: DurableFs): WireEngine {
  throwOnCrash(engine);
  let crashReply: Buffer | undefined;
  let reportStop: (cause: unknown) => void;
  return {
    stopped: new Promise((resolve) => (reportStop = resolve)),
    async exchange(message) {
      if (crashReply) return crashReply;
      fs.diskFull = undefined;
      try {
        return await exchange(engine, message);
      } catch (error) {
        reportStop(fs.diskFull ?? error);
        return (crashReply = fs.diskFull
          ? refusal('53100', 'The disk is full')
          : refusal('57P02', 'The embedded database has stopped'));
      }
    },
    // A stopped engine must write nothing more. The next start recovers from its log, as after a kill.
    close: () => (crashReply ? Promise.resolve() : engine.close()),
  };
}
