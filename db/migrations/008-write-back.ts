import type { Knex } from 'knex';

export async function up(db: Knex): Promise<void> {
  await db.raw(`
    alter table "settings"
      add "storeNotes" boolean not null default false,
      add "storeNotesToCustomer" boolean not null default false,
      add "storeStatusWhenPacked" text not null default '',
      add "writeBackSince" timestamptz;

    alter table "orders" add "writeBack" jsonb;
    create index on "orders" (("writeBack"->>'state')) where "writeBack"->>'state' not in ('told', 'earlier');

    create table "writeBackQueue" (
      "orderId" text collate "C" primary key,
      "token" uuid not null default gen_random_uuid(),
      "notBefore" timestamptz not null,
      "retryAt" timestamptz,
      "failures" integer not null default 0
    );
  `);
}
