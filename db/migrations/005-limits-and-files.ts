import type { Knex } from 'knex';

export async function up(db: Knex): Promise<void> {
  await db.raw(`
    alter table "rateLimits" add "seen" text[] not null default '{}';
    -- Order lookups are counted another way from here on.
    delete from "rateLimits";

    alter table "sessions" add "lastUsedAt" timestamptz not null default now();

    -- Uncompressed, so that a part of a file can be read without all that comes before it.
    alter table "fileContents" alter "bytes" set storage external, alter "displayBytes" set storage external;
    create index on "batches" ("coaFile") where "coaFile" is not null;
    create index on "batches" ("qrFile") where "qrFile" is not null;
  `);
}
