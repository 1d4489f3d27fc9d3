import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { editInput, mergeEdit } from '../commands/edit.ts';
import { publicUrlField, readSettings, settingsFields, type SettingsFields } from './settings.ts';

const SETTINGS_LABELS: Record<keyof SettingsFields, string> = {
  shopName: 'Shop name',
  logoFile: 'Logo',
  supportEmail: 'Support email',
  publicUrl: 'Public URL',
  timeZone: 'Time zone',
  expiringSoonDays: 'Expiring soon',
  orderLookupNeedsProof: 'Order lookup privacy',
  completedStatuses: 'Completed statuses',
};

export const editSettings = defineCommand({
  name: 'settings.edit',
  title: 'Edit settings',
  input: editInput(settingsFields),
  async run(store, edit) {
    const target = {
      table: 'settings',
      title: 'Settings',
      labels: SETTINGS_LABELS,
      commands: 'settings',
    } as const;
    store.put('settings', mergeEdit(store, await readSettings(store), edit, target));
  },
});

/** The server runs this as it starts, so that tablets print the address that its environment gives. */
export const fixPublicUrl = defineCommand({
  name: 'settings.fixPublicUrl',
  title: 'Set the public URL from the environment',
  input: z.object({ fixedPublicUrl: publicUrlField }),
  // It follows from the environment of the server that is running.
  logged: 'never',
  async run(store, { fixedPublicUrl }) {
    store.put('settings', { ...(await readSettings(store)), fixedPublicUrl });
  },
});

export const settingsCommands = [editSettings];
