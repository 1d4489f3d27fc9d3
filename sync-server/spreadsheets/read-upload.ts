import type { FileHandle } from 'node:fs/promises';
import { callbackify } from 'node:util';
import multer from '@koa/multer';
import type { Context } from 'koa';
import type { z } from 'zod';
import { isDiskFull } from '#db/disk.ts';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import {
  FILE_TOO_LARGE,
  IMPORT_LIMITS,
  importFields,
  MEGABYTE,
} from '#shared-types/spreadsheets/import-protocol.ts';
import { HttpError } from '../http/errors.ts';
import { openSpool } from '../spool.ts';

const MAX_BYTES = IMPORT_LIMITS.megabytes * MEGABYTE;

interface Upload extends z.output<typeof importFields> {
  /** The file waits on disk, so that any number can wait their turn. Call this once. */
  takeBytes(): Promise<Buffer>;
}

export async function readUpload(ctx: Context): Promise<Upload> {
  if (ctx.request.length > MAX_BYTES + MEGABYTE) throw tooLarge();
  const spool = await openSpool();
  try {
    await receiveForm(ctx, spool);
    const given = [
      ...Object.entries(ctx.query),
      ...Object.entries(Reflect.get(ctx.request, 'body') as object),
    ];
    const fields = Object.fromEntries(given.filter(([, value]) => value !== ''));
    return {
      ...parseOrRefuse(importFields, fields),
      takeBytes: () => spool.readFile().finally(() => spool.close()),
    };
  } catch (error) {
    await spool.close();
    throw error;
  }
}

async function receiveForm(ctx: Context, spool: FileHandle): Promise<void> {
  async function keep(_request: unknown, { stream }: { stream: AsyncIterable<Buffer> }): Promise<object> {
    let size = 0;
    // Written at explicit offsets, so that the handle's position stays at 0 for reading.
    for await (const chunk of stream) {
      const { bytesWritten } = await spool.write(chunk, 0, chunk.length, size);
      if (bytesWritten < chunk.length) throw Object.assign(new Error('The disk is full'), { code: 'ENOSPC' });
      size += bytesWritten;
    }
    return { size };
  }
  const storage = {
    _handleFile: callbackify(keep),
    _removeFile: callbackify(async (_request: unknown, _file: unknown) => {}),
  };
  const limits = { fileSize: MAX_BYTES + 1, files: 1, fields: 20, fieldSize: 64 * 1024 };
  try {
    await multer({ limits, storage: storage as unknown as multer.StorageEngine }).single('file')(ctx, () =>
      Promise.resolve(),
    );
  } catch (error) {
    const { code, message } = error as { code?: string; message?: string };
    if (isDiskFull(error)) throw error;
    if (code === 'LIMIT_FILE_SIZE') throw tooLarge();
    throw new HttpError(
      400,
      'invalid',
      `The form could not be read: ${message}. Send one file, as the field "file".`,
      'file',
    );
  }
  if (!ctx.file)
    throw new HttpError(400, 'invalid', 'Send the file as the field "file" of a multipart form', 'file');
}

function tooLarge(): HttpError {
  return new HttpError(413, 'too_large', FILE_TOO_LARGE, 'file');
}
