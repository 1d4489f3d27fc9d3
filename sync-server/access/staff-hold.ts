import type { Knex } from 'knex';
import { z } from 'zod';
import { ADMIN_USER } from '#shared-types/access/person.ts';
import { readServerValue, writeServerValue } from '../data/server-values.ts';

/* A backup may be from before someone was disabled. So after a restore, named people wait for a log or for an owner. */

const KEY = 'staffHold';

const holdSchema = z.object({
  /** The backup's version, which a log must reach. */
  version: z.int(),
  /** The people whom an owner has saved since. */
  confirmedIds: z.array(z.string()),
});
type StaffHold = z.infer<typeof holdSchema>;

export function readHold(db: Knex): Promise<StaffHold | undefined> {
  return readServerValue(db, KEY, holdSchema);
}

export function isHeld(hold: StaffHold | undefined, personId: string): boolean {
  return hold !== undefined && personId !== ADMIN_USER.id && !hold.confirmedIds.includes(personId);
}

export function holdStaff(db: Knex, version: number): Promise<void> {
  return writeServerValue(db, KEY, { version, confirmedIds: [] } satisfies StaffHold);
}

export async function releasePerson(db: Knex, personId: string): Promise<void> {
  await db('serverValues')
    .where({ key: KEY })
    .update({ value: db.raw(`jsonb_insert(value, '{confirmedIds, 0}', to_jsonb(?::text))`, [personId]) });
}

export async function releaseStaff(db: Knex): Promise<void> {
  await db('serverValues').where({ key: KEY }).delete();
}
