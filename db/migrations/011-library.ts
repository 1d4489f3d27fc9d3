import type { Knex } from 'knex';

export async function up(db: Knex): Promise<void> {
  await db.raw(`
    alter table "settings"
      add "publicLibrary" boolean not null default false,
      add "showLabName" boolean not null default false;

    alter table "peptides" add "slug" text collate "C" not null default '';
    update "peptides" set "slug" = trim(both '-' from regexp_replace(
      lower((left("name", 60) || '-' || "dose" || "doseUnit" || '-' || left("id", 6)) collate "C"), '[^a-z0-9]+', '-', 'g'));
    create index on "peptides" ("slug");

    -- Release 1.0 showed every approved batch as verified, so one that was ever approved was released.
    alter table "batches" add "wasReleased" boolean not null default false;
    update "batches" set "wasReleased" = true where "status" = 'approved' or "id" in (
      select change->>'id' from "receipts", json_array_elements("changes") as change
      where "name" like 'batches.%' and change->>'table' = 'batches' and change->'from'->>'status' = 'approved'
    );
    create index on "batches" ("peptideId", "manufactureDate" desc, "id") where "wasReleased" and "deletedAt" is null;

    create index on "codeClaims" ("batchId");

    update "syncState" set "schema" = 4;
  `);
}
