import { z } from 'zod';
import { DEFAULT_SHOP_LIMITS, shopLimitFields } from '../lab-reports/limits.ts';
import { calledOffAs, isUnpaid } from '../packing/packing-status.ts';
import { isTimeZone } from '../values/calendar-date.ts';
import {
  email,
  fileHash,
  instant,
  link,
  requiredText,
  rowBasics,
  text,
  wholeNumber,
} from '../values/fields.ts';

export const publicUrlField = link('Public URL')
  .refine((url) => !/[?#]/.test(url), 'Public URL must not hold a ? or a #')
  .overwrite((url) => url.replace(/\/+$/, ''));

/** The store's lists take `any` for a status, though no order can have it. */
export function suitsPackedOrder(status: string): boolean {
  return !calledOffAs(status) && !isUnpaid(status) && status !== 'any';
}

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
  ...shopLimitFields,
  /** A batch with no COA cannot be approved. */
  requireCoa: z.boolean(),
  /** Anyone may list the lots that were released. */
  publicLibrary: z.boolean(),
  /** Customers are told which lab made each report. */
  showLabName: z.boolean(),
  /** The store statuses that count as completed. */
  completedStatuses: z.array(requiredText('Status', 40)).min(1, 'Choose at least one status').max(30),
  /** A packed order gets a note in the store, with its batches. */
  storeNotes: z.boolean(),
  /** The store emails that note to the customer. Otherwise it is private. */
  storeNotesToCustomer: z.boolean(),
  /** The store status that a packed order is given. Empty leaves its status alone. */
  storeStatusWhenPacked: text('Status when packed', 40)
    .regex(/^[\w-]*$/, "Status when packed must be the store's own name for a status, such as completed")
    .refine(suitsPackedOrder, 'Status when packed must be one of an order that is paid for'),
  labelsShowShopName: z.boolean(),
  /** Printed on every label, such as "Store at -20°C". */
  labelStorageLine: text('Storage line', 60),
});
export type SettingsFields = z.infer<typeof settingsFields>;

/** What REST reads and changes. The logo is a file, which Settings uploads. */
export const settingsReply = settingsFields.omit({ logoFile: true });
export type SettingsReply = z.infer<typeof settingsReply>;

export const settingsRow = z.object({
  ...rowBasics,
  ...settingsFields.shape,
  /** The server's `PUBLIC_URL`, which wins over the one typed in Settings. */
  fixedPublicUrl: z.string(),
  /** A device's zone replaces only the default, and a person's choice replaces either. */
  timeZoneSource: z.enum(['default', 'device', 'chosen']),
  /** When telling the store was last switched on. Null while it is off. */
  writeBackSince: instant.nullable(),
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
  ...DEFAULT_SHOP_LIMITS,
  requireCoa: false,
  publicLibrary: false,
  showLabName: false,
  completedStatuses: ['completed'],
  storeNotes: false,
  storeNotesToCustomer: false,
  storeStatusWhenPacked: '',
  labelsShowShopName: false,
  labelStorageLine: '',
  writeBackSince: null,
};

export function tellsStore(settings: Pick<Settings, 'storeNotes' | 'storeStatusWhenPacked'>): boolean {
  return settings.storeNotes || settings.storeStatusWhenPacked !== '';
}

/** The address to print in QR codes, or the empty string until one is set. */
export function configuredPublicUrl(settings: Settings): string {
  return settings.fixedPublicUrl || settings.publicUrl;
}
