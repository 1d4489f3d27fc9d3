import { Readable } from 'node:stream';
import type { Knex } from 'knex';
import type { Context } from 'koa';
import { OWNERS_ONLY } from '#shared-types/access/permission.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { SNIFFED_BYTES, sniffFileType, type FileType } from '#shared-types/files/file-rules.ts';
import { fileHash } from '#shared-types/values/fields.ts';
import { signedInRole } from '../access/sessions.ts';
import { HttpError } from '../http/errors.ts';
import type { Route } from '../http/route.ts';
import type { Services } from '../services.ts';
import { certificateName } from './certificate-name.ts';
import { keepCopy } from './copies.ts';
import { readFileUse } from './public-files.ts';

/** The most that a download holds in memory, however slowly it is read. */
const PART_BYTES = 256 * 1024;

type AskedColumn = 'bytes' | 'displayBytes';
type Column = AskedColumn | 'pdfBytes';

/** A file as it was uploaded, or a copy without its metadata: a small picture, or a picture as a PDF. */
interface Content {
  id: string;
  column: Column;
  type: FileType;
  size: number;
}

/** Anyone may ask. `sendFile` gives a file that is not public only to an owner, or a product's picture to any staff. */
export function downloadRoutes({ db }: Services): Route[] {
  const download = (path: string, column: AskedColumn): Route => ({
    method: 'GET',
    path,
    access: 'public',
    handle: (ctx) => sendFile(ctx, db, ctx.params.hash, column),
  });
  return [download('/files/:hash', 'bytes'), download('/files/:hash/display', 'displayBytes')];
}

async function sendFile(
  ctx: Context,
  db: Knex,
  hash: string | undefined,
  column: AskedColumn,
): Promise<void> {
  const original = await findContent(db, hash, 'bytes');
  const { isPublic, isCertificate, isProductPicture } = await readFileUse(db, original.id);
  const role = await signedInRole(db, ctx);
  if (!isPublic && !isProductPicture && role === 'packer') throw new Refusal('forbidden', OWNERS_ONLY);
  if (!isPublic && !role) {
    throw new HttpError(
      401,
      'signed_out',
      "This file is not public. For a batch's current certificate, verify its code. Staff can sign in to open it.",
    );
  }
  let sent: Column = column;
  if (column === 'bytes' && original.type !== 'application/pdf') {
    if (isCertificate) sent = 'pdfBytes';
    // An original may say where and when it was taken.
    else if (role !== 'owner') sent = 'displayBytes';
  }
  if (sent !== 'bytes') await keepCopy(db, original.id, sent);
  const content = sent === 'bytes' ? original : await findContent(db, hash, sent);

  const { id, type, size } = content;
  const name = type === 'application/pdf' ? await certificateName(db, id) : `image-${id.slice(0, 8)}`;
  ctx.status = 200;
  ctx.etag = `${id}-${content.column}`;
  ctx.set({
    // A browser may keep it, but asks each time whether it may still show it. No shared cache may keep it.
    'Cache-Control': 'private, no-cache',
    'Content-Disposition': shownInlineAs(`${name}.${type.split('/')[1]}`),
    'Content-Security-Policy':
      "default-src 'none'; style-src 'unsafe-inline'; img-src 'self'; object-src 'self'; frame-ancestors 'none'",
    ...(isPublic && { 'Cross-Origin-Resource-Policy': 'cross-origin', 'Access-Control-Allow-Origin': '*' }),
  });
  if (ctx.fresh) {
    ctx.status = 304;
    return;
  }
  ctx.type = type;
  ctx.body = Readable.from(partsOf(db, content), { objectMode: false });
  ctx.length = size;
}

/** The name holds only letters, digits, dots and dashes. A browser that cannot read it in full gets its ASCII. */
function shownInlineAs(fileName: string): string {
  const ascii = fileName.replace(/[^\w.-]/gu, '_');
  const full = ascii === fileName ? '' : `; filename*=UTF-8''${encodeURIComponent(fileName)}`;
  return `inline; filename="${ascii}"${full}`;
}

async function findContent(db: Knex, hash: string | undefined, column: Column): Promise<Content> {
  const id = fileHash.safeParse(hash).data;
  const found = id === undefined ? undefined : await readPart(db, { id, column }, 0, SNIFFED_BYTES);
  const type = found && sniffFileType(found.part);
  if (id === undefined || !type) throw new HttpError(404, 'not_found', 'There is no such file');
  return { id, column, type, size: found.size };
}

async function* partsOf(db: Knex, content: Content): AsyncGenerator<Buffer> {
  for (let start = 0; start < content.size; start += PART_BYTES) {
    const found = await readPart(db, content, start, PART_BYTES);
    if (!found) throw new Error('A file was removed while it was being sent');
    yield found.part;
  }
}

function readPart(
  db: Knex,
  { id, column }: Pick<Content, 'id' | 'column'>,
  start: number,
  length: number,
): Promise<{ part: Buffer; size: number } | undefined> {
  return db('fileContents')
    .where({ id })
    .whereNotNull(column)
    .first<{ part: Buffer; size: number } | undefined>(
      db.raw('substr(??, ?, ?) as part, octet_length(??) as size', [column, start + 1, length, column]),
    );
}
