import type { Knex } from 'knex';
import { codeKeyOf } from '#shared-types/batches/batch-code.ts';
import { Overlay } from '#shared-types/commands/overlay.ts';
import { NO_ROWS, type RowSource } from '#shared-types/commands/row-source.ts';
import type { Row, TableName } from '#shared-types/commands/tables.ts';

const ROWS_OF_CODE = `
  select related.*
  from "codeClaims" claim
  join batches batch on batch.id = claim."batchId"
  join peptides peptide on peptide.id = batch."peptideId",
  lateral (
    values ('codeClaims', to_json(claim)), ('batches', to_json(batch)), ('peptides', to_json(peptide))
    union all select 'recalls', to_json(recalls) from recalls where "batchId" = batch.id
    union all select 'storedFiles', to_json(file) from "storedFiles" file
      where file.id in (peptide."imageFile", batch."coaFile", batch."qrFile")
  ) as related("table", "row")
  where claim."codeKey" = ?
  union all select 'settings', to_json(settings) from settings
  union all select null, null from "syncState" where recovery is not null or not exists (select from batches)`;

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
  // Named, so that it is planned once for each connection. Planning it costs more than running it.
  const found = await db
    .raw<{ rows: { table: TableName | null; row: Row }[] }>(ROWS_OF_CODE, [codeKeyOf(code)])
    .options({ name: 'rows-of-code' });
  const rows = new Overlay(NO_ROWS);
  for (const { table, row } of found.rows) if (table) rows.put({ table, row });
  return { rows, isIncomplete: found.rows.some(({ table }) => table === null) };
}
