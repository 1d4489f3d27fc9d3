import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { PASSWORD_IS_CONFIGURED } from '#shared-types/access/access.ts';
import { resetPassword } from '../access/reset-password.ts';
import { SetupError } from '../config.ts';
import type { CliCommand } from './command-line.ts';
import { askRunningServer } from './control-port.ts';
import { withShop } from './with-shop.ts';

const reply = z.object({ password: z.string() });

export const resetPasswordCommand: CliCommand = {
  name: 'reset-password',
  summary: 'Make a new admin password, and print it',
  details: 'The server may keep running. Every device must sign in again, and keeps its unsent work.',
  async run({ config }) {
    if (config.adminPassword !== undefined) throw new SetupError(PASSWORD_IS_CONFIGURED);
    const password = await withShop(config, {
      directly: (db) => resetPassword(db, config),
      throughServer: async () =>
        reply.parse(await json(await askRunningServer(config.dataDir, '/reset-password'))).password,
    });
    console.log(`New admin password (shown only this once): ${password}`);
  },
};
