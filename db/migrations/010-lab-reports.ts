import type { Knex } from 'knex';

/** A batch's results stay on the batch, where they count as its first report until its reports change. */
export async function up(db: Knex): Promise<void> {
  await db.raw(`
    create table "labReports" (
      "id" text collate "C" primary key,
      "version" bigint not null unique,
      "createdAt" timestamptz not null,
      "deletedAt" timestamptz,
      "batchId" text collate "C" not null references "batches" deferrable initially deferred,
      "sequence" integer not null,
      "labName" text not null,
      "labReportNumber" text not null,
      "labResultsDate" date,
      "labResultsUrl" text not null,
      "purity" jsonb not null,
      "netContent" jsonb not null,
      "endotoxin" jsonb not null,
      "heavyMetal" jsonb not null,
      "coaFile" text,
      "printedLot" text not null,
      "limits" jsonb not null,
      "withdrawnAt" timestamptz
    );
    create index on "labReports" ("batchId");
    create index on "labReports" ("coaFile") where "coaFile" is not null;

    alter table "settings"
      add "minPurity" double precision not null default 95,
      add "minNetContentPercent" double precision not null default 90,
      add "requireCoa" boolean not null default false;

    alter table "peptides"
      add "minPurity" double precision,
      add "minNetContentPercent" double precision,
      add "maxEndotoxin" double precision,
      add "endotoxinUnit" text not null default 'EU/mg';

    alter table "fileContents" add "pdfBytes" bytea, alter "pdfBytes" set storage external;
  `);
}
