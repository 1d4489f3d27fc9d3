import type { Knex } from 'knex';

/** A query for the ids of the devices that are revoked. */
export function revokedIds(db: Knex): Knex.QueryBuilder {
  return db('revocations').whereNull('deletedAt').select('id');
}

export async function isRevoked(db: Knex, deviceId: string): Promise<boolean> {
  return (await revokedIds(db).where({ id: deviceId }).first()) !== undefined;
}
