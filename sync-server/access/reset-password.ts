import type { Knex } from 'knex';
import { PASSWORD_IS_CONFIGURED } from '#shared-types/access/access.ts';
import type { Config } from '../config.ts';
import { HttpError } from '../http/errors.ts';
import { newPassword, replacePassword } from './password.ts';
import { forgetWrongPasswords } from './password-check.ts';

export function refuseIfConfigured({ adminPassword }: Config): void {
  if (adminPassword !== undefined) throw new HttpError(409, 'password_is_configured', PASSWORD_IS_CONFIGURED);
}

/** Returns the new password. */
export async function resetPassword(db: Knex, config: Config): Promise<string> {
  refuseIfConfigured(config);
  const password = newPassword();
  await replacePassword(db, password);
  // Whoever forgot the old one has probably used up their guesses.
  await forgetWrongPasswords(db);
  return password;
}
