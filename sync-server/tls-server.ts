import { unwatchFile, watchFile } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { RequestListener } from 'node:http';
import https from 'node:https';
import { createSecureContext } from 'node:tls';
import { SetupError, type Config } from './config.ts';

/** It takes up a renewed certificate by itself, since tablets stop syncing when the old one runs out. */
export async function createTlsServer(
  { certPath, keyPath }: NonNullable<Config['tls']>,
  handle: RequestListener,
): Promise<https.Server> {
  async function readPair(): Promise<{ cert: Buffer; key: Buffer }> {
    const pair = { cert: await readFile(certPath), key: await readFile(keyPath) };
    // Throws unless they are whole, and belong together.
    createSecureContext(pair);
    return pair;
  }

  const first = await readPair().catch((error: Error) => {
    throw new SetupError(
      `TLS_CERT, TLS_KEY: these must be the paths of a PEM certificate and its key (${error.message})`,
    );
  });
  const server = https.createServer(first, handle);
  // A renewal writes the two files in turn. Between them, the old pair stays in use.
  const renew = (): void =>
    void readPair().then(
      (pair) => server.setSecureContext(pair),
      () => {},
    );
  for (const path of [certPath, keyPath]) {
    watchFile(path, { persistent: false }, renew);
    server.once('close', () => unwatchFile(path, renew));
  }
  return server;
}
