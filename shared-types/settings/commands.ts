import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { editInput, mergeEdit } from '../commands/edit.ts';
import { LIMIT_LABELS } from '../lab-reports/limits.ts';
import { pick } from '../values/objects.ts';
import { readSettings } from './read-settings.ts';
import {
  configuredPublicUrl,
  publicUrlField,
  settingsFields,
  tellsStore,
  type Settings,
  type SettingsFields,
} from './settings.ts';

const SETTINGS_LABELS: Record<keyof SettingsFields, string> = {
  shopName: 'Shop name',
  logoFile: 'Logo',
  supportEmail: 'Support email',
  publicUrl: 'Public URL',
  timeZone: 'Time zone',
  expiringSoonDays: 'Expiring soon',
  orderLookupNeedsProof: 'Order lookup privacy',
  ...pick(LIMIT_LABELS, 'minPurity', 'minNetContentPercent'),
  requireCoa: 'COA before approval',
  publicLibrary: 'COA library',
  showLabName: 'Lab names',
  completedStatuses: 'Completed statuses',
  storeNotes: 'Notes in the store',
  storeNotesToCustomer: 'Notes to the customer',
  storeStatusWhenPacked: 'Status when packed',
  labelsShowShopName: 'Shop name on labels',
  labelStorageLine: 'Storage line',
};

export const editSettings = defineCommand({
  name: 'settings.edit',
  title: 'Edit settings',
  input: editInput(settingsFields),
  async run(tx, edit) {
    const target = { table: 'settings', title: 'Settings', labels: SETTINGS_LABELS } as const;
    const settings = await readSettings(tx);
    const { timeZone } = edit.changes;
    const isFirstChoice = timeZone !== undefined && settings.timeZoneSource !== 'chosen';
    const current: Settings = isFirstChoice ? { ...settings, timeZone, timeZoneSource: 'chosen' } : settings;
    const edited = mergeEdit(tx, current, edit, target);
    const printed = configuredPublicUrl(settings);
    if (printed !== '' && configuredPublicUrl(edited) !== printed)
      tx.ask(
        `Labels and slips that are already printed lead to ${printed}. Their QR codes work only for as long as that address still reaches this server.`,
      );
    const writeBackSince = tellsStore(edited) ? (settings.writeBackSince ?? tx.at) : null;
    tx.put('settings', { ...edited, writeBackSince });
  },
});

/** A tablet runs this unasked, so that a new shop's days are its own. */
export const adoptTimeZone = defineCommand({
  name: 'settings.adoptTimeZone',
  title: "Take the time zone of the shop's first device",
  input: settingsFields.pick({ timeZone: true }),
  async run(tx, { timeZone }) {
    const settings = await readSettings(tx);
    if (settings.timeZoneSource === 'default')
      tx.put('settings', { ...settings, timeZone, timeZoneSource: 'device' });
  },
});

/** The server runs this as it starts, so that tablets print the address that its environment gives. */
export const fixPublicUrl = defineCommand({
  name: 'settings.fixPublicUrl',
  title: 'Set the public URL from the environment',
  input: z.object({ fixedPublicUrl: publicUrlField }),
  // It follows from the environment of the server that is running.
  logged: 'never',
  async run(tx, { fixedPublicUrl }) {
    tx.put('settings', { ...(await readSettings(tx)), fixedPublicUrl });
  },
});

export const settingsCommands = [editSettings, adoptTimeZone];
