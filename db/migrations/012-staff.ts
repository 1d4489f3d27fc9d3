import type { Knex } from 'knex';

const ROW_BASICS = `
  "id" text collate "C" primary key,
  "version" bigint not null,
  "createdAt" timestamptz not null,
  "deletedAt" timestamptz,
  "stamps" jsonb not null`;

export async function up(db: Knex): Promise<void> {
  await db.raw(`
    create table "staff" (
      ${ROW_BASICS},
      "name" text not null,
      "role" text not null check ("role" in ('owner', 'packer')),
      "isDisabled" boolean not null,
      "password" jsonb not null
    );
    create table "revocations" (${ROW_BASICS});
    insert into "revocations" select "id", 0, "revokedAt", null, '{}' from "devices" where "revokedAt" is not null;
    alter table "devices" drop "revokedAt";
    alter table "sessions" add "personId" text collate "C" not null default 'admin';

    alter table "receipts" add "personName" text;
    alter table "movements" add "madeBy" text not null default '';
    alter table "allocations" add "packedBy" text not null default '';

    -- A packer's rows are found through these, so that the cost does not grow with the shop's history.
    create index on "orders" ("orderDate");
    create index on "orders" (("store"->>'status')) where "store" is not null;
    create index on "allocations" ("packedOn");
    create index on "movements" ("createdAt");
    create index on "attentionItems" ("subjectId");

    update "syncState" set "schema" = 5;
  `);
}
