import { z } from 'zod';
import { roleField } from './person.ts';
import { staffNameField } from './staff.ts';

export const MIN_PASSWORD_LENGTH = 10;
const MAX_PASSWORD_LENGTH = 1024;

export const PASSWORD_IS_CONFIGURED =
  'The password is set by ADMIN_PASSWORD on the server. Change it there, and restart the server.';

const listedDevice = z.object({
  id: z.string(),
  name: z.string(),
  status: z.enum(['signed-in', 'signed-out', 'revoked']),
  createdAt: z.iso.datetime(),
  /** To the minute. Null for a device that has never finished a sync. */
  lastSyncAt: z.iso.datetime().nullable(),
  isThisDevice: z.boolean(),
});
export type ListedDevice = z.infer<typeof listedDevice>;

export const deviceList = z.array(listedDevice);

export const revokeReply = z.object({ id: z.string(), revokedAt: z.iso.datetime() });

export const passwordStatus = z.object({ canBeChanged: z.boolean() });

function password(label: string, minLength: number, tooShort: string): z.ZodString {
  return z
    .string(`${label} is required`)
    .min(minLength, `${label} ${tooShort}`)
    .max(MAX_PASSWORD_LENGTH, `${label} must be at most ${MAX_PASSWORD_LENGTH} characters`);
}

const newPassword = (label: string): z.ZodString =>
  password(label, MIN_PASSWORD_LENGTH, `must be at least ${MIN_PASSWORD_LENGTH} characters`);

export const passwordChangeRequest = z.object({
  currentPassword: password('Current password', 1, 'is required'),
  newPassword: newPassword('New password'),
});
export const passwordChangeReply = z.object({ endedSessions: z.int() });

export const staffReply = z.object({
  id: z.string(),
  name: z.string(),
  role: roleField,
  disabled: z.boolean(),
  isHeld: z
    .boolean()
    .describe("Since a restore, they cannot sign in until a tablet's log is back or an owner saves them"),
  createdAt: z.iso.datetime(),
});
export type ListedPerson = z.infer<typeof staffReply>;
export const staffList = z.array(staffReply);

export const newStaffRequest = z.object({
  name: staffNameField,
  role: roleField,
  password: newPassword('Password'),
});
export const staffChangeRequest = newStaffRequest
  .omit({ name: true })
  .extend({ disabled: z.boolean('Disabled must be true or false') })
  .partial();

export const sessionStatus = z.object({
  device: listedDevice.pick({ id: true, name: true, lastSyncAt: true }).nullable(),
});

/** A page cannot remove the session's cookie. It sets this one to sign out with no network, and the server honours it. */
export const SIGNED_OUT_COOKIE = 'batch_tracker_signed_out';
