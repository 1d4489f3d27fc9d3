import { createHash, type Hash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import { areKnownMigrations } from '#db/migrate.ts';

/* An archive is gzipped JSON, one value to a line: a header, then chunks of rows, then the SHA-256 of all before it. */

export const FORMAT = { format: 'batch-tracker-backup', formatVersion: 1 } as const;

const anyHeader = z.object({ format: z.literal(FORMAT.format), formatVersion: z.int() });
const headerSchema = anyHeader.extend({
  createdAt: z.iso.datetime(),
  migrations: z.array(z.string()).min(1),
});
export type Header = z.infer<typeof headerSchema>;

/** Each value is in PostgreSQL's own text form, which loses nothing, but for bytes, which are in base64. */
const chunkSchema = z.object({
  table: z.string(),
  columns: z.array(z.string()),
  rows: z.array(z.array(z.string().nullable())),
});
export type Chunk = z.infer<typeof chunkSchema>;

const entrySchema = z.union([chunkSchema, z.object({ sha256: z.string() })]);

/** A backup or a restore that was not made, with the reason in words for the operator. */
export class BackupRefused extends Error {}

const MAX_LINE_BYTES = 256 * 1024 * 1024;
const NEWLINE = 10;

export async function* linesOf(
  entries: AsyncIterable<Header | Chunk>,
  checksum: Hash,
): AsyncGenerator<string> {
  for await (const entry of entries) {
    const line = `${JSON.stringify(entry)}\n`;
    checksum.update(line);
    yield line;
  }
}

export function lastLine(checksum: Hash): string {
  return `${JSON.stringify({ sha256: checksum.digest('hex') })}\n`;
}

/** Reads a whole archive, and throws `BackupRefused` unless it is sound and this release can restore it. */
export async function readArchive(
  path: string,
  onChunk: (chunk: Chunk) => Promise<void> | void = () => {},
): Promise<Header> {
  const checksum = createHash('sha256');
  const damaged = new BackupRefused(`${path} is damaged or cut short.`);
  let header: Header | undefined;
  let isWhole = false;
  for await (const line of readLines(path, damaged)) {
    const value = parseJson(line);
    if (header) {
      const entry = entrySchema.safeParse(value).data;
      if (!entry || isWhole) throw damaged;
      if ('table' in entry) await onChunk(entry);
      else if (entry.sha256 === checksum.copy().digest('hex')) isWhole = true;
      else throw damaged;
    } else header = checkHeader(path, value);
    checksum.update(line);
  }
  if (!header || !isWhole) throw damaged;
  return header;
}

function checkHeader(path: string, value: unknown): Header {
  const stated = anyHeader.safeParse(value).data;
  const header = headerSchema.safeParse(value).data;
  if (
    stated &&
    (stated.formatVersion > FORMAT.formatVersion || !areKnownMigrations(header?.migrations ?? []))
  )
    throw new BackupRefused(
      `${path} was made by a newer release of Batch Tracker. Upgrade, then restore it.`,
    );
  if (!header) throw notABackup(path);
  return header;
}

function notABackup(path: string): BackupRefused {
  return new BackupRefused(`${path} is not a Batch Tracker backup.`);
}

async function* readLines(path: string, damaged: BackupRefused): AsyncGenerator<Buffer> {
  let parts: Buffer[] = [];
  let size = 0;
  try {
    // The loop meets any failure of either stream.
    const unzipped = pipeline(createReadStream(path), createGunzip({ chunkSize: 256 * 1024 }), () => {});
    for await (let rest of unzipped as AsyncIterable<Buffer>) {
      for (let end = rest.indexOf(NEWLINE); end >= 0; end = rest.indexOf(NEWLINE)) {
        yield Buffer.concat([...parts, rest.subarray(0, end + 1)]);
        [parts, size, rest] = [[], 0, rest.subarray(end + 1)];
      }
      parts.push(rest);
      size += rest.length;
      if (size > MAX_LINE_BYTES) break;
    }
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    if (message === 'incorrect header check') throw notABackup(path);
    if (code.startsWith('Z_')) throw damaged;
    throw new BackupRefused(`${path} cannot be read: ${code === 'ENOENT' ? 'there is no such file' : code}.`);
  }
  if (size > 0) throw damaged;
}

function parseJson(line: Buffer): unknown {
  try {
    return JSON.parse(line.toString());
  } catch {
    return undefined;
  }
}
