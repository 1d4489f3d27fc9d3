import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { fileHash, rowBasics } from '../values/fields.ts';

const storedFileFields = z.object({ id: fileHash, contentType: z.string(), size: z.number() });

/** Says that the server holds a file's bytes. A tablet keeps uploading until it pulls this row. */
export const storedFileRow = z.object({ ...rowBasics, ...storedFileFields.shape });

export const registerFile = defineCommand({
  name: 'files.register',
  title: 'Store a file',
  input: storedFileFields,
  // A file comes back from a restore only with its bytes.
  logged: 'never',
  async run(store, file) {
    if (!(await store.get('storedFiles', file.id))) store.create('storedFiles', file);
  },
});
