import { z } from 'zod';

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

export const passwordChangeRequest = z.object({
  currentPassword: password('Current password', 1, 'is required'),
  newPassword: password(
    'New password',
    MIN_PASSWORD_LENGTH,
    `must be at least ${MIN_PASSWORD_LENGTH} characters`,
  ),
});
export const passwordChangeReply = z.object({ endedSessions: z.int() });

export const sessionStatus = z.object({
  device: listedDevice.pick({ id: true, name: true, lastSyncAt: true }).nullable(),
});

/** A page cannot remove the session's cookie. It sets this one to sign out with no network, and the server honours it. */
export const SIGNED_OUT_COOKIE = 'batch_tracker_signed_out';
