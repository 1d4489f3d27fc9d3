import { z } from 'zod';
import { stampsField } from '../commands/stamps.ts';
import { identifier, rowBasics } from '../values/fields.ts';
import { roleField } from './person.ts';

/* Who may sign in. These rows never leave the server. */

export const staffNameField = identifier('Name', 60);

export const passwordHash = z.object({
  salt: z.string(),
  hash: z.string(),
  cost: z.object({ N: z.int(), r: z.int(), p: z.int() }),
});
export type PasswordHash = z.infer<typeof passwordHash>;

export const staffFields = z.object({ role: roleField, isDisabled: z.boolean(), password: passwordHash });

export const staffRow = z.object({
  ...rowBasics,
  name: z.string(),
  ...staffFields.shape,
  stamps: stampsField,
});
export type StaffMember = z.infer<typeof staffRow>;

/** Its id is the device's. A sign-in on that device makes it a tombstone. */
export const revocationRow = z.object({ ...rowBasics, stamps: stampsField });
