import multer from '@koa/multer';
import type { Context } from 'koa';
import type { z } from 'zod';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import {
  FILE_TOO_LARGE,
  IMPORT_LIMITS,
  importFields,
  MEGABYTE,
} from '#shared-types/spreadsheets/import-protocol.ts';
import { HttpError } from '../http/errors.ts';

const MAX_BYTES = IMPORT_LIMITS.megabytes * MEGABYTE;

export async function readUpload(ctx: Context): Promise<z.output<typeof importFields> & { bytes: Buffer }> {
  const tooLarge = new HttpError(413, 'too_large', FILE_TOO_LARGE, 'file');
  if (ctx.request.length > MAX_BYTES + MEGABYTE) throw tooLarge;
  const limits = { fileSize: MAX_BYTES + 1, files: 1, fields: 20, fieldSize: 1024 };
  try {
    await multer({ limits }).single('file')(ctx, () => Promise.resolve());
  } catch (error) {
    const { code, message } = error as { code?: string; message?: string };
    if (code === 'LIMIT_FILE_SIZE') throw tooLarge;
    throw new HttpError(
      400,
      'invalid',
      `The form could not be read: ${message}. Send one file, as the field "file".`,
      'file',
    );
  }
  const file = ctx.file as multer.File | undefined;
  if (!file)
    throw new HttpError(400, 'invalid', 'Send the file as the field "file" of a multipart form', 'file');
  const given = [...Object.entries(ctx.query), ...Object.entries(Reflect.get(ctx.request, 'body') as object)];
  const fields = Object.fromEntries(given.filter(([, value]) => value !== ''));
  return { ...parseOrRefuse(importFields, fields), bytes: file.buffer };
}
