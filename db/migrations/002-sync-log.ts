import type { Knex } from 'knex';

export async function up(db: Knex): Promise<void> {
  await db.raw(`
    create table "syncState" (
      "id" boolean primary key default true check ("id"),
      "version" bigint not null,
      "token" text not null,
      "replayAfterFork" boolean not null default true,
      "slipSecret" uuid not null default gen_random_uuid()
    );
    create table "commits" (
      "version" bigint primary key,
      "token" text not null
    );
    create table "undoneCommits" (
      "token" text primary key
    );
    create table "receipts" (
      "id" uuid primary key,
      "version" bigint not null,
      "position" integer not null,
      "name" text not null,
      "outcome" text not null check ("outcome" in ('applied', 'refused')),
      "subjectId" text collate "C",
      "deviceId" text collate "C",
      "authorName" text not null,
      "madeAt" timestamptz not null,
      "receivedAt" timestamptz not null,
      "changes" json not null
    );
    create index on "receipts" ("deviceId", "version");
    create index on "receipts" ("subjectId");

    insert into "syncState" ("version", "token") values (0, '');
    insert into "commits" values (0, '');
  `);
}
