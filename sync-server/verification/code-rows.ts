import type { Knex } from 'knex';
import { codeKeyOf } from '#shared-types/batches/batch-code.ts';
import { Overlay } from '#shared-types/commands/overlay.ts';
import { NO_ROWS, type RowSource } from '#shared-types/commands/row-source.ts';
import type { Row, TableName } from '#shared-types/commands/tables.ts';

const rowsOfClaims = (condition: string): string => `
  select related.*
  from "codeClaims" claim
  join batches batch on batch.id = claim."batchId"
  join peptides peptide on peptide.id = batch."peptideId",
  lateral (
    values ('codeClaims', to_json(claim)), ('batches', to_json(batch)), ('peptides', to_json(peptide))
    union all select 'recalls', to_json(recalls) from recalls where "batchId" = batch.id
    union all select 'labReports', to_json(report) from "labReports" report where "batchId" = batch.id
    union all select 'storedFiles', to_json(file) from "storedFiles" file where file.id = any(
      array[peptide."imageFile", batch."coaFile", batch."qrFile"] || array(select "coaFile" from "labReports" where "batchId" = batch.id))
  ) as related("table", "row")
  where ${condition}`;

const ROWS_OF_CODES = rowsOfClaims('claim."codeKey" = any(?)');
const ROWS_OF_CODE = `${rowsOfClaims('claim."codeKey" = ?')}
  union all select 'settings', to_json(settings) from settings
  union all select null, null from "syncState" where recovery is not null or not exists (select from batches)`;

interface Found {
  table: TableName | null;
  row: Row;
}

export interface RowsOfCode {
  rows: RowSource;
  /**
   * These rows may not be the last word: work has yet to come back after a restore, or the shop has never had a batch,
   * as when its server was started on the wrong directory.
   */
  isIncomplete: boolean;
}

/** Every row that bears on a code's verdict, and the settings, read in one statement and so as of one moment. */
export async function readRowsOfCode(db: Knex, code: string): Promise<RowsOfCode> {
  const found = await readNamed(db, 'rows-of-code', ROWS_OF_CODE, codeKeyOf(code));
  return { rows: sourceOf(found), isIncomplete: found.some(({ table }) => table === null) };
}

export async function readRowsOfCodes(db: Knex, codes: string[]): Promise<RowSource> {
  return sourceOf(await readNamed(db, 'rows-of-codes', ROWS_OF_CODES, codes.map(codeKeyOf)));
}

/** Named, so that it is planned once for each connection. Planning it costs more than running it. */
async function readNamed(db: Knex, name: string, sql: string, value: string | string[]): Promise<Found[]> {
  return (await db.raw<{ rows: Found[] }>(sql, [value]).options({ name })).rows;
}

function sourceOf(found: Found[]): RowSource {
  const rows = new Overlay(NO_ROWS);
  for (const { table, row } of found) if (table) rows.put({ table, row });
  return rows;
}
