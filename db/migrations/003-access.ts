import type { Knex } from 'knex';

export async function up(db: Knex): Promise<void> {
  await db.raw(`
    create table "devices" (
      "id" text primary key,
      "name" text not null,
      "createdAt" timestamptz not null,
      "lastSyncAt" timestamptz,
      "pulledVersion" bigint,
      "revokedAt" timestamptz
    );
    create table "sessions" (
      "tokenHash" text primary key,
      "deviceId" text not null references "devices" on delete cascade,
      "createdAt" timestamptz not null,
      "endedAt" timestamptz
    );
    create table "rateLimits" (
      "key" varchar(255) primary key,
      "points" integer not null default 0,
      "expire" bigint
    );
    create table "serverValues" (
      "key" text primary key,
      "value" jsonb not null
    );
  `);
}
