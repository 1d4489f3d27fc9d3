import { defineCommand } from '../commands/command.ts';
import { storedFileFields } from './stored-file.ts';

export const registerFile = defineCommand({
  name: 'files.register',
  title: 'Store a file',
  input: storedFileFields,
  // A file comes back from a restore only with its bytes.
  logged: 'never',
  async run(tx, file) {
    if (!(await tx.get('storedFiles', file.id))) tx.create('storedFiles', file);
  },
});
