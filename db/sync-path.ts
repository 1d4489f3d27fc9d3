import fs from 'node:fs';

/** Makes a file, or a directory's entries, survive a power cut. */
export function syncPath(path: string): void {
  // Windows cannot open a directory, and journals its entries itself.
  if (process.platform === 'win32') return;
  const descriptor = fs.openSync(path, 'r');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
