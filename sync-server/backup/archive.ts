import { createHash, type Hash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { z } from 'zod';
import { areKnownMigrations } from '#db/migrate.ts';
import {
  ARCHIVE_FORMAT,
  chunkSchema,
  deviceHeader,
  type Chunk,
  type DeviceHeader,
} from '#shared-types/backups/archive-format.ts';
import { SCHEMA_VERSION } from '#shared-types/sync/protocol.ts';
import { parseJson } from '#shared-types/values/parse-json.ts';

/** The server's own. Each value is in PostgreSQL's text form, which loses nothing, but for bytes, which are in base64. */
export const FORMAT = { format: ARCHIVE_FORMAT, formatVersion: 1 } as const;

const anyHeader = z.object({
  format: z.literal(FORMAT.format),
  formatVersion: z.int(),
  schema: z.int().optional(),
});
const headerSchema = z.object({
  format: z.literal(FORMAT.format),
  formatVersion: z.literal(FORMAT.formatVersion),
  createdAt: z.iso.datetime(),
  migrations: z.array(z.string()).min(1),
});
export type Header = z.infer<typeof headerSchema>;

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
): Promise<Header | DeviceHeader> {
  const checksum = createHash('sha256');
  const damaged = new BackupRefused(`${path} is damaged or cut short.`);
  let header: Header | DeviceHeader | undefined;
  let isWhole = false;
  for await (const line of readLines(path, damaged)) {
    const value = parseJson(String(line));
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

function checkHeader(path: string, value: unknown): Header | DeviceHeader {
  const { formatVersion = 0, schema = 0 } = anyHeader.safeParse(value).data ?? {};
  const header = z.union([headerSchema, deviceHeader]).safeParse(value).data;
  const migrations = header?.formatVersion === 1 ? header.migrations : [];
  if (
    formatVersion > deviceHeader.shape.formatVersion.value ||
    schema > SCHEMA_VERSION ||
    !areKnownMigrations(migrations)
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
    // An error in either stream is thrown in the loop below.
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
