import multer from '@koa/multer';
import type { Context } from 'koa';
import { MAX_FILE_BYTES, type FileRule } from '#shared-types/files/file-rules.ts';
import { prepareFile, type PreparedFile } from '../files/prepare-file.ts';
import { readJson } from './body.ts';
import { HttpError } from './errors.ts';

export interface Form<FileField extends string, Fields = unknown> {
  fields: Fields;
  files: Partial<Record<FileField, PreparedFile>>;
}

/** Reads a multipart or JSON body. Each file has passed its rule, by content, and is not yet stored. */
export async function readForm<FileField extends string>(
  ctx: Context,
  rules: Record<FileField, FileRule>,
): Promise<Form<FileField>> {
  if (!ctx.is('multipart')) return { fields: await readJson(ctx), files: {} };
  const names = Object.keys(rules) as FileField[];
  const limits = { fileSize: MAX_FILE_BYTES + 1, files: names.length, fields: 100, fieldSize: 64 * 1024 };
  try {
    await multer({ limits }).fields(names.map((name) => ({ name, maxCount: 1 })))(ctx, () =>
      Promise.resolve(),
    );
  } catch (error) {
    throw formError(error, rules);
  }
  const uploaded = (ctx.files ?? {}) as Partial<Record<string, multer.File[]>>;
  const files: Form<FileField>['files'] = {};
  for (const name of names) {
    const file = uploaded[name]?.[0];
    if (file) files[name] = await prepareFile(file.buffer, rules[name], name);
  }
  return { fields: { ...(Reflect.get(ctx.request, 'body') as object) }, files };
}

function formError(error: unknown, rules: Partial<Record<string, FileRule>>): HttpError {
  const { code, field, message } = error as { code?: string; field?: string; message?: string };
  const rule = rules[field ?? ''];
  if (code === 'LIMIT_FILE_SIZE' && rule) return new HttpError(413, 'too_large', rule.tooLarge, field);
  return new HttpError(
    400,
    'invalid',
    `The form could not be read: ${message}${field ? ` (${field})` : ''}`,
    field,
  );
}
