import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { including, stampedBy } from '../commands/stamps.ts';
import { mustGet } from '../commands/transaction.ts';
import { rowId } from '../values/fields.ts';
import { staffFields, staffNameField } from './staff.ts';

/*
 * Only the server runs these. They are commands so that the shop's log brings them back after a restore. One that
 * returns late never lets in someone who was shut out meanwhile.
 */

export const addStaff = defineCommand({
  name: 'staff.add',
  title: 'Add a person',
  input: staffFields.omit({ isDisabled: true }).extend({ id: rowId, name: staffNameField }),
  logged: 'for ever',
  async run(tx, person) {
    // An owner can add someone again after a restore, before the log that first added them is back.
    if (await tx.get('staff', person.id)) return;
    const stamps = stampedBy(tx.commandId, {}, ['role', 'isDisabled', 'password']);
    tx.create('staff', { ...person, isDisabled: false, stamps });
  },
});

export const editStaff = defineCommand({
  name: 'staff.edit',
  title: "Change a person's access",
  input: staffFields.partial().extend({ id: rowId }),
  logged: 'for ever',
  async run(tx, { id, ...changes }) {
    const member = await mustGet(tx, 'staff', id);
    const fields = staffFields.keyof().options.filter((field) => changes[field] !== undefined);
    const crossed = tx.crossed(member.stamps);
    const edited = { ...member, stamps: stampedBy(tx.commandId, member.stamps, fields) };
    const narrows = { role: changes.role === 'packer', isDisabled: changes.isDisabled, password: false };
    for (const field of fields)
      if (narrows[field] || !crossed.includes(field)) Reflect.set(edited, field, changes[field]);
    tx.put('staff', edited);
  },
});

export const setRevoked = defineCommand({
  name: 'devices.setRevoked',
  title: 'Revoke a device, or let it back',
  input: z.object({ id: rowId, isRevoked: z.boolean() }),
  logged: 'for ever',
  async run(tx, { id, isRevoked }) {
    const stored = await tx.get('revocations', id);
    const isCrossed = tx.crossed(including(['state'], stored?.stamps ?? {})).length > 0;
    const stamps = stampedBy(tx.commandId, stored?.stamps ?? {}, ['state']);
    if (isRevoked) tx.create('revocations', { id, stamps });
    else if (stored)
      tx.put('revocations', { ...stored, stamps, deletedAt: isCrossed ? stored.deletedAt : tx.at });
  },
});

export const accessCommands = [addStaff, editStaff, setRevoked];
