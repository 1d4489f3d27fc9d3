import type { Knex } from 'knex';

export async function up(db: Knex): Promise<void> {
  await addStamps(db);
  await readOldReceipts(db);
  await db.raw(`
    alter table "attentionItems" add "facts" text, add "groupId" text;
    alter table "attentionItems" rename "fix" to "fixes";
    alter table "attentionItems"
      alter "fixes" type json using case when json_typeof("fixes") = 'object' then json_build_array("fixes") else '[]' end,
      alter "fixes" set not null;
    create index on "attentionItems" ("kind");

    alter table "orders" add "staffNote" text not null default '';

    create table "log" (
      "version" bigint primary key,
      "expiresAt" timestamptz,
      "sealed" bytea not null
    );
    create table "returnedLogs" (
      "id" text primary key,
      "next" bigint
    );

    create table "fileParts" (
      "hash" text not null,
      "from" integer not null,
      "bytes" bytea not null,
      "receivedAt" timestamptz not null,
      primary key ("hash", "from")
    );

    alter table "syncState"
      add "schema" integer not null default 2,
      add "shopId" text,
      add "predatesLog" boolean not null default false,
      add "rebuiltFrom" bigint not null default 0,
      add "lastLoggedId" uuid,
      add "recovery" jsonb;
    update "syncState" set
      "shopId" = left(encode(sha256(convert_to('shop ' || "slipSecret", 'UTF8')), 'hex'), 32),
      "predatesLog" = "version" > 0,
      "lastLoggedId" = (
        select "id" from "receipts"
        where "name" not in ('files.register', 'settings.fixPublicUrl', 'orders.forgetCustomer')
        order by "version" desc, "position" desc limit 1
      );
    alter table "syncState" alter "shopId" set not null;
  `);
}

/** Rows from before stamps get a stamp of 1, so a command with no stamps counts as crossing them. */
async function addStamps(db: Knex): Promise<void> {
  await db.raw(`
    alter table "productLinks" add "stamps" jsonb not null default '{"peptideId":1}';
    alter table "batches"
      add "unreturnedQuantity" bigint not null default 0,
      add "stamps" jsonb not null
        default '{"status":1,"expiryDate":1,"purity":1,"netContent":1,"endotoxin":1,"heavyMetal":1}';
    alter table "orders" add "stamps" jsonb not null default '{}', add "clash" jsonb, add "packedFor" jsonb;

    update "batches" set "unreturnedQuantity" = vials
    from (select "batchId", sum("quantity") as vials from "allocations" where "isUnreturned" group by 1) as unreturned
    where "batchId" = "id";
    update "orders" set "stamps" = packed.stamps
    from (select "orderId", jsonb_object_agg("batchId", 1) as stamps from "allocations" group by 1) as packed
    where "orderId" = "id";
  `);
}

/** Two facts that release 1.0 kept only in its receipts: who left a batch's list by a delete, and whether UTC was chosen. */
async function readOldReceipts(db: Knex): Promise<void> {
  await db.raw(`
    alter table "allocations" add "isRecordDeleted" boolean not null default false;
    update "allocations" set "isRecordDeleted" = true
    where "deletedAt" is not null and ("isUnreturned" or exists (
      select from "receipts"
      where "name" = 'orders.delete' and "subjectId" = "orderId" and "madeAt" = "allocations"."deletedAt"
    ));

    alter table "settings" add "timeZoneSource" text not null default 'default';
    update "settings" set "timeZoneSource" = 'chosen'
    where "timeZone" <> 'UTC' or exists (
      select from "receipts"
      where "name" = 'settings.edit' and "changes"::text like '%"from":{%"timeZone":%'
    );
  `);
}
