import type { Knex } from 'knex';
import type { Context } from 'koa';
import { FILE_RULES, MAX_FILE_BYTES, sniffFileType } from '#shared-types/files/file-rules.ts';
import { fileHash } from '#shared-types/values/fields.ts';
import { readBytes } from '../http/body.ts';
import { HttpError } from '../http/errors.ts';
import type { AdminRouter, PublicRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { execute } from '../store/execute.ts';
import { prepareFile } from './prepare-file.ts';

export function addUploadRoute(router: AdminRouter, services: Services): void {
  router.put('/api/files/:hash', async (ctx) => {
    const bytes = await readBytes(ctx, MAX_FILE_BYTES, FILE_RULES.coa.tooLarge);
    const file = await prepareFile(
      bytes,
      sniffFileType(bytes) === 'application/pdf' ? FILE_RULES.coa : FILE_RULES.picture,
    );
    if (file.id !== ctx.params.hash)
      throw new HttpError(400, 'wrong_hash', "The file's SHA-256 is not the one in the address");
    await execute(services, ctx.state.author, () => Promise.resolve(), [file]);
    ctx.body = { id: file.id };
  });
}

/** Every stored file is one that customers may see, and its name cannot be guessed. */
export function addDownloadRoutes(router: PublicRouter, db: Knex): void {
  router.get('/files/:hash', (ctx) => sendFile(ctx, db, ctx.params.hash, 'bytes'));
  router.get('/files/:hash/display', (ctx) => sendFile(ctx, db, ctx.params.hash, 'displayBytes'));
}

async function sendFile(
  ctx: Context,
  db: Knex,
  hash: string | undefined,
  column: 'bytes' | 'displayBytes',
): Promise<void> {
  const id = fileHash.safeParse(hash).data;
  const row =
    id === undefined
      ? undefined
      : await db('fileContents')
          .where({ id })
          .first<{ content: Buffer | null } | undefined>({ content: column });
  const type = row?.content && sniffFileType(row.content);
  if (!type) throw new HttpError(404, 'not_found', 'There is no such file');
  ctx.type = type;
  ctx.set({
    'Cache-Control': 'public, max-age=31536000, immutable',
    'Content-Disposition': `inline; filename="${type === 'application/pdf' ? 'coa' : 'image'}-${id?.slice(0, 8)}.${type.split('/')[1]}"`,
    'Content-Security-Policy':
      "default-src 'none'; style-src 'unsafe-inline'; img-src 'self'; object-src 'self'; frame-ancestors 'none'",
    'Cross-Origin-Resource-Policy': 'cross-origin',
    'Access-Control-Allow-Origin': '*',
  });
  ctx.body = row.content;
}
