import type { Knex } from 'knex';

export async function up(db: Knex): Promise<void> {
  await db.raw(`
    alter table "settings"
      add "labelsShowShopName" boolean not null default false,
      add "labelStorageLine" text not null default '';

    alter table "inventoryItems" add "lastCountedAt" timestamptz;
  `);
}
