import type { z } from 'zod';
import type { ListedPerson, staffChangeRequest } from '#shared-types/access/access.ts';

/** One thing that an owner can do to a person, in the words of its menu item and its dialog. */
export interface StaffChange {
  label: string;
  effect: string;
  /** With a `password`, the dialog asks for it. */
  request: z.input<typeof staffChangeRequest>;
}

const LET_IN: StaffChange = {
  label: 'Let in',
  effect:
    'They can sign in again. First check that they were not disabled, or made a packer, after the backup.',
  request: {},
};
const MAKE_OWNER: StaffChange = {
  label: 'Make an owner',
  effect: 'They can then do everything, and their tablet downloads the whole shop.',
  request: { role: 'owner' },
};
const MAKE_PACKER: StaffChange = {
  label: 'Make a packer',
  effect:
    "Their tablet drops what only owners may see. Any owner's work that it has not sent goes under the bell.",
  request: { role: 'packer' },
};
const SET_PASSWORD: StaffChange = {
  label: 'Set a new password',
  effect: 'Their devices stop syncing until they sign in with it. No work is lost.',
  request: { password: '' },
};
const DISABLE: StaffChange = {
  label: 'Disable',
  effect:
    "They are signed out at once. When their tablet next reaches the server it drops the shop's data, and its unsent work goes under the bell. If they know the shop's password, change that too.",
  request: { disabled: true },
};
const ENABLE: StaffChange = {
  label: 'Enable',
  effect: 'They can sign in again, with the password that they had.',
  request: { disabled: false },
};

/** Nobody is offered a way to shut themselves out. */
export function changesFor({ role, disabled, isHeld }: ListedPerson, isSelf: boolean): StaffChange[] {
  if (isSelf) return [SET_PASSWORD];
  return [
    ...(isHeld ? [LET_IN] : []),
    role === 'owner' ? MAKE_PACKER : MAKE_OWNER,
    SET_PASSWORD,
    disabled ? ENABLE : DISABLE,
  ];
}
