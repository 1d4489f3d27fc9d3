import { defineCommand } from '../commands/command.ts';
import { storedFileFields } from './stored-file.ts';

export const registerFile = defineCommand({
  name: 'files.register',
  title: 'Save a file',
  input: storedFileFields,
  // The log holds no file bytes, so a replay would register a file that the server lacks.
  logged: 'never',
  // A packer's session also sends the files that an owner left on the tablet.
  allowsPacker: () => true,
  async run(tx, file) {
    if (!(await tx.get('storedFiles', file.id))) tx.create('storedFiles', file);
  },
});
