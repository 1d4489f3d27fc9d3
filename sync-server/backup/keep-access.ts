import type { Knex } from 'knex';
import { addStaff, editStaff, setRevoked } from '#shared-types/access/commands.ts';
import type { StaffMember } from '#shared-types/access/staff.ts';
import { revokedIds } from '../access/revocations.ts';
import { readHold } from '../access/staff-hold.ts';
import { execute, SERVER_AUTHOR } from '../data/execute.ts';
import { selectLive } from '../data/rows.ts';
import type { Services } from '../services.ts';

/** Who may sign in to a shop that is about to be overwritten. */
export interface Access {
  staff: StaffMember[];
  revoked: { id: string }[];
}

/** Undefined if that shop is itself waiting to hear who was disabled. */
export async function readAccess(db: Knex): Promise<Access | undefined> {
  if (await readHold(db)) return undefined;
  return { staff: await selectLive(db, 'staff'), revoked: await revokedIds(db) };
}

/** For a restore that does not replay the overwritten log: undoing work must let nobody back in. */
export async function keepAccess(services: Services, { staff, revoked }: Access): Promise<void> {
  await execute(services, SERVER_AUTHOR, async (writer) => {
    for (const { id, name, role, isDisabled, password } of staff) {
      await writer.run(addStaff, { id, name, role, password });
      await writer.run(editStaff, { id, role, isDisabled, password });
    }
    for (const { id } of revoked) await writer.run(setRevoked, { id, isRevoked: true });
  });
}
