import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdir, realpath, rm, symlink } from 'node:fs/promises';
import net from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UnusableDatabase } from '../unusable-database.ts';

export class DirectoryInUse extends UnusableDatabase {
  constructor(dataDir: string) {
    super(`Another Batch Tracker process is using ${dataDir}. Stop it, or set another DATA_DIR.`);
  }
}

type Release = () => Promise<void>;

/**
 * PGlite has no lock, and two processes on one directory lose writes. Ours is a listening socket: the system
 * closes it the moment its process dies, and keeps it open however busy that process is. No time-out can do both.
 */
export async function lockDirectory(dataDir: string): Promise<Release> {
  const directory = await realpath(dataDir);
  return process.platform === 'win32' ? lockByPipe(directory) : lockBySocket(directory);
}

async function lockByPipe(directory: string): Promise<Release> {
  const name = createHash('sha256').update(directory.toLowerCase()).digest('hex');
  return listenOn(`\\\\.\\pipe\\batch-tracker-${name}`).catch(() =>
    Promise.reject(new DirectoryInUse(directory)),
  );
}

/** Each process listens first and looks for others second, so of two that start together at most one goes on. */
async function lockBySocket(directory: string): Promise<Release> {
  const ownName = `${randomBytes(4).toString('hex')}.lock`;
  // A socket's path may be about 100 characters at most, so the directory is reached through a short link.
  const shortcut = join(tmpdir(), `bt-${ownName}`);
  await symlink(directory, shortcut);
  try {
    const close = await listenOn(join(shortcut, ownName));
    const release = (): Promise<void> => close().then(() => rm(join(directory, ownName), { force: true }));
    for (const name of await readdir(directory)) {
      if (!/^[0-9a-f]{8}\.lock$/.test(name) || name === ownName) continue;
      if (await isListening(join(shortcut, name))) {
        await release();
        throw new DirectoryInUse(directory);
      }
      await rm(join(directory, name), { force: true });
    }
    return release;
  } finally {
    await rm(shortcut);
  }
}

async function listenOn(path: string): Promise<Release> {
  const server = net.createServer((socket) => socket.destroy()).unref();
  await once(server.listen(path), 'listening');
  return async () => {
    await once(server.close(), 'close');
  };
}

async function isListening(path: string): Promise<boolean> {
  const socket = net.connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return !['ECONNREFUSED', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '');
  } finally {
    socket.destroy();
  }
}
