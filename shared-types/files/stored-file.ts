import { z } from 'zod';
import { fileHash, rowBasics } from '../values/fields.ts';

export const storedFileFields = z.object({ id: fileHash, contentType: z.string(), size: z.number() });

/** Says that the server holds a file's bytes. A tablet keeps uploading until it pulls this row. */
export const storedFileRow = z.object({ ...rowBasics, ...storedFileFields.shape });
