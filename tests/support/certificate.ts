import { execFile } from 'node:child_process';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { scratchDirectory } from './data-directory.ts';

/** Self-signed, for 127.0.0.1. */
export async function newCertificate() {
  const directory = await scratchDirectory();
  onTestFinished(() => rm(directory, { recursive: true }));
  const request =
    'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=stand-in -addext subjectAltName=IP:127.0.0.1';
  await promisify(execFile)('openssl', request.split(' '), { cwd: directory });
  const path = join(directory, 'cert.pem');
  return {
    path,
    keyPath: join(directory, 'key.pem'),
    tls: { cert: await readFile(path, 'utf8'), key: await readFile(join(directory, 'key.pem'), 'utf8') },
  };
}
