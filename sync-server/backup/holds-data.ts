import type { Knex } from 'knex';
import { TABLE_NAMES } from '#shared-types/commands/tables.ts';
import { adoptTimeZone, fixPublicUrl } from '#shared-types/settings/commands.ts';

/** False for a shop that has only been started and signed in to, which writes its settings row unasked. */
export async function holdsData(db: Knex): Promise<boolean> {
  for (const table of TABLE_NAMES) if (table !== 'settings' && (await db(table).first('id'))) return true;
  return (
    (await db('receipts').whereNotIn('name', [fixPublicUrl.name, adoptTimeZone.name]).first('id')) !==
    undefined
  );
}
