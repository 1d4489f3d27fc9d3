import { gunzipSync } from 'node:zlib';
import type { Device } from '#tests/browser/support/device.ts';
import { apiClient, type ApiClient } from '#tests/support/api-client.ts';
import { sha256 } from '#tests/support/samples.ts';

type TextRow = Record<string, string | null>;
type Tables = Record<string, TextRow[]>;

export async function download(api: ApiClient, path: string) {
  const response = await fetch(api.url + path, { headers: api.headers });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

/** A backup has every row and file, in PostgreSQL's own text, whichever release made it. */
export function tablesIn(backup: Buffer) {
  const tables: Tables = {};
  for (const line of gunzipSync(backup).toString().trimEnd().split('\n').slice(1, -1)) {
    const { table, columns, rows } = JSON.parse(line) as {
      table: string;
      columns: string[];
      rows: string[][];
    };
    for (const row of rows)
      (tables[table] ??= []).push(Object.fromEntries(columns.map((name, index) => [name, row[index]!])));
  }
  return tables;
}

/** Each earlier row that is gone, and each of its fields that differs, such as `batches.sellerName`. */
export function changesBetween(before: Tables, after: Tables) {
  const keyOf = (row: TextRow) => row.id ?? row.key ?? row.token;
  return Object.entries(before).flatMap(([table, rows]) => {
    const now = new Map(after[table]?.map((row) => [keyOf(row), row]));
    return rows.flatMap((row) => {
      const [id, later] = [keyOf(row), now.get(keyOf(row))];
      if (!later) return [{ what: `a row of ${table}`, id }];
      return Object.keys(row)
        .filter((field) => later[field] !== row[field])
        .map((field) => ({ what: `${table}.${field}`, id, from: row[field], to: later[field] }));
    });
  });
}

/** What a customer learns from each batch's code, with the hash of the certificate that they are given. */
export async function toldOfBatches(url: string, codes: string[]) {
  const visitor = apiClient(url);
  const told: Record<string, object> = {};
  for (const code of codes) {
    const { status, body } = await visitor.get(`/api/batches/code/${code}`);
    told[code] =
      status === 200
        ? { ...body, coa: body.coaUrl && sha256(await download(visitor, body.coaUrl)) }
        : { status };
  }
  return told;
}

/** The server's rows as a tablet stores them, by table and id. */
export function rowsOnTablet({ page }: Device) {
  return page.evaluate(async () => {
    const resultOf = <Result>(request: IDBRequest<Result>) =>
      new Promise<Result>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await resultOf(indexedDB.open('batch-tracker'));
    const held: Record<string, Record<string, object>> = {};
    for (const { table, rows } of await resultOf(
      database.transaction('blocks').objectStore('blocks').getAll(),
    ))
      for (const row of rows.map((json: string) => JSON.parse(json))) (held[table] ??= {})[row.id] = row;
    return held;
  });
}
