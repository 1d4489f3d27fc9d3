import type { Knex } from 'knex';
import { codeKeyOf } from '#shared-types/batches/batch-code.ts';
import { Overlay } from '#shared-types/commands/overlay.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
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
  union all select 'settings', to_json(settings) from settings`;

const NOTHING: RowSource = { get: () => Promise.resolve(undefined), findBy: () => Promise.resolve([]) };

/** Every row that bears on a code's verdict, and the settings, read in one statement and so as of one moment. */
export async function readRowsOfCode(db: Knex, code: string): Promise<RowSource> {
  // Named, so that it is planned once for each connection. Planning it costs more than running it.
  const query = db
    .raw<{ rows: { table: TableName; row: Row }[] }>(ROWS_OF_CODE, [codeKeyOf(code)])
    .options({ name: 'rows-of-code' });
  const source = new Overlay(NOTHING);
  for (const change of (await query).rows) source.put(change);
  return source;
}
