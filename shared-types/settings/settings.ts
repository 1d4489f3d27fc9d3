import { z } from 'zod';
import { isTimeZone } from '../values/calendar-date.ts';
import { email, fileHash, link, requiredText, rowBasics, wholeNumber } from '../values/fields.ts';

export const publicUrlField = link('Public URL')
  .refine((url) => !/[?#]/.test(url), 'Public URL must not hold a ? or a #')
  .overwrite((url) => url.replace(/\/+$/, ''));

export const settingsFields = z.object({
  shopName: requiredText('Shop name', 80),
  logoFile: fileHash.nullable(),
  supportEmail: email('Support email'),
  publicUrl: publicUrlField,
  timeZone: requiredText('Time zone', 64).refine(
    isTimeZone,
    'Time zone must be a name such as America/Chicago',
  ),
  expiringSoonDays: wholeNumber('Expiring soon', 1, 365),
  /** An order number alone shows nothing: the customer also needs the order's email or its packing slip. */
  orderLookupNeedsProof: z.boolean(),
  /** The store statuses that count as completed. */
  completedStatuses: z.array(requiredText('Status', 40)).min(1, 'Choose at least one status').max(30),
});
export type SettingsFields = z.infer<typeof settingsFields>;

export const settingsRow = z.object({
  ...rowBasics,
  ...settingsFields.shape,
  /** The server's `PUBLIC_URL`, which wins over the one typed in Settings. */
  fixedPublicUrl: z.string(),
  /** A device's zone replaces only the default, and a person's choice replaces either. */
  timeZoneSource: z.enum(['default', 'device', 'chosen']),
});
export type Settings = z.infer<typeof settingsRow>;

export const DEFAULT_SETTINGS: Settings = {
  id: 'shop',
  createdAt: '2000-01-01T00:00:00.000Z',
  deletedAt: null,
  shopName: 'Batch Tracker',
  logoFile: null,
  supportEmail: '',
  publicUrl: '',
  fixedPublicUrl: '',
  timeZone: 'UTC',
  timeZoneSource: 'default',
  expiringSoonDays: 30,
  orderLookupNeedsProof: false,
  completedStatuses: ['completed'],
};

/** The address to print in QR codes, or the empty string until one is set. */
export function configuredPublicUrl(settings: Settings): string {
  return settings.fixedPublicUrl || settings.publicUrl;
}
