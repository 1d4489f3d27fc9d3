import type { Knex } from 'knex';

export async function up(db: Knex): Promise<void> {
  await db.raw(`
    alter table "productLinks" add "title" text not null default '', add "contents" jsonb not null default '[]';
    update "productLinks" set "contents" = jsonb_build_array(jsonb_build_object('peptideId', "peptideId", 'vials', null))
    where "peptideId" is not null;
    alter table "productLinks" drop "peptideId";

    alter table "allocations" add "restocked" integer not null default 0, add "writtenOff" integer not null default 0;
    alter table "batches" add "returnedQuantity" bigint not null default 0, add "writtenOffQuantity" bigint not null default 0;

    update "syncState" set "schema" = 3;
  `);
}
