import type { Knex } from 'knex';
import { FILE_RULES, MAX_FILE_BYTES, ruleFor } from '#shared-types/files/file-rules.ts';
import { uploadQuery, uploadReply } from '#shared-types/sync/protocol.ts';
import { DAY_MS } from '#shared-types/values/calendar-date.ts';
import { fileHash } from '#shared-types/values/fields.ts';
import { executeWithFiles } from '../data/execute.ts';
import type { Author } from '../data/history.ts';
import { readBytes } from '../http/body.ts';
import { HttpError } from '../http/errors.ts';
import { route, type Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { prepareFile } from './prepare-file.ts';

const PARTS_KEPT_MS = 7 * DAY_MS;

/** Takes a file whole, or in parts, so that an upload on a poor link can resume. Parts wait in the database, which servers share. */
export function uploadRoute(services: Services): Route {
  const { db, clock } = services;
  return route('PUT /api/files/:hash', {
    access: 'staff',
    id: 'uploadFile',
    summary: 'Upload a PDF or an image under its SHA-256, whole or in parts',
    params: { hash: fileHash },
    query: uploadQuery,
    body: {
      schema: 'application/octet-stream',
      read: (ctx) => readBytes(ctx, MAX_FILE_BYTES, FILE_RULES.coa.tooLarge),
    },
    reply: uploadReply,
    async handle(ctx, { query: { from, size }, body: bytes }) {
      if (size !== undefined && size > MAX_FILE_BYTES)
        throw new HttpError(413, 'too_large', FILE_RULES.coa.tooLarge);
      const hash = fileHash.safeParse(ctx.params.hash).data;
      if (hash === undefined) throw wrongHash();
      if (size === undefined) {
        await saveFile(services, ctx.state.author, hash, bytes);
        return { id: hash, received: bytes.length };
      }
      if (from + bytes.length > size)
        throw new HttpError(400, 'invalid', 'This part ends past the size of the file');
      if (await db('storedFiles').where({ id: hash }).first('id')) return { id: hash, received: size };
      if (bytes.length > 0 && from === (await bytesReceived(db, hash)))
        await db('fileParts')
          .insert({ hash, from, bytes, receivedAt: clock() })
          .onConflict(['hash', 'from'])
          .ignore();
      const received = await bytesReceived(db, hash);
      if (received >= size) await joinParts(services, ctx.state.author, hash);
      return { id: hash, received };
    },
  });
}

async function bytesReceived(db: Knex, hash: string): Promise<number> {
  const last = await db('fileParts')
    .where({ hash })
    .orderBy('from', 'desc')
    .first<{ end: number } | undefined>(db.raw('"from" + length(bytes) as "end"'));
  return last?.end ?? 0;
}

/** The parts stay if the server fails, and go if the file is stored or refused. */
async function joinParts(services: Services, author: Author, hash: string): Promise<void> {
  const parts = (): Knex.QueryBuilder => services.db('fileParts').where({ hash });
  const pieces = await parts().orderBy('from').pluck<Buffer[]>('bytes');
  // Another request has just joined them.
  if (pieces.length === 0) return;
  try {
    await saveFile(services, author, hash, Buffer.concat(pieces));
  } catch (error) {
    if (error instanceof HttpError && error.status < 500) await parts().delete();
    throw error;
  }
  await parts().delete();
}

async function saveFile(services: Services, author: Author, hash: string, bytes: Buffer): Promise<void> {
  const file = await prepareFile(bytes, ruleFor(bytes));
  if (file.id !== hash) throw wrongHash();
  await executeWithFiles(services, author, [file], () => Promise.resolve());
}

function wrongHash(): HttpError {
  return new HttpError(400, 'wrong_hash', "The file's SHA-256 is not the one in the address");
}

export async function dropAbandonedUploads(db: Knex, now: Date): Promise<void> {
  const abandoned = db('fileParts')
    .select('hash')
    .groupBy('hash')
    .havingRaw('max("receivedAt") < ?', [new Date(now.getTime() - PARTS_KEPT_MS)]);
  await db('fileParts').whereIn('hash', abandoned).delete();
}
