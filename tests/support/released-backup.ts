import { readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { scratchPath, withChecksum } from './backups.ts';

/** Made by release 1.0, with rows in every table. It is never made again: shops hold files like it. */
export const RELEASED_BACKUP = fileURLToPath(new URL('../fixtures/release-1.0.backup', import.meta.url));

type TextRow = Record<string, string | null>;

/** A copy of that backup, with the rows of some tables changed. */
export async function releasedBackupWith(changes: Record<string, (rows: TextRow[]) => TextRow[]>) {
  const lines = gunzipSync(await readFile(RELEASED_BACKUP))
    .toString()
    .trimEnd()
    .split('\n')
    .slice(0, -1);
  const changed = lines.map((line) => {
    const { table, columns, rows } = JSON.parse(line) as {
      table: string;
      columns: string[];
      rows: string[][];
    };
    const change = changes[table];
    if (!change) return line;
    const named = rows.map((row) =>
      Object.fromEntries(columns.map((name, index) => [name, row[index] ?? null])),
    );
    return JSON.stringify({
      table,
      columns,
      rows: change(named).map((row) => columns.map((name) => row[name])),
    });
  });
  const path = await scratchPath();
  await writeFile(path, withChecksum(`${changed.join('\n')}\n`));
  return path;
}
