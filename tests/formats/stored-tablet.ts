import { readFileSync, writeFileSync } from 'node:fs';
import { SYNCED_TABLES, type TableName } from '#shared-types/commands/tables.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';

/** A tablet's IndexedDB as IndexedDB itself sees it, so that today's schema has no part in reading it. */
export interface StoredTablet {
  version: number;
  stores: {
    name: string;
    keyPath: string | string[] | null;
    autoIncrement: boolean;
    indexes: { name: string; keyPath: string | string[] }[];
    keys: IDBValidKey[];
    values: object[];
  }[];
  /** How many live rows its screens showed, by table. */
  shown: Partial<Record<TableName, number>>;
}

export function readStoredTablet(file: URL): StoredTablet {
  return JSON.parse(readFileSync(file, 'utf8'), (_, value) =>
    value?.base64 === undefined ? value : new Uint8Array(Buffer.from(value.base64, 'base64')).buffer,
  );
}

export async function writeStoredTablet(file: URL, tablet: TestTablet) {
  const database = tablet.db.backendDB();
  const stored: StoredTablet = { version: database.version, shown: {}, stores: [] };
  for (const table of SYNCED_TABLES) stored.shown[table] = (await tablet.rows(table)).length;
  for (const table of tablet.db.tables) {
    const store = database.transaction(table.name).objectStore(table.name);
    stored.stores.push({
      name: store.name,
      keyPath: store.keyPath,
      autoIncrement: store.autoIncrement,
      indexes: Array.from(store.indexNames, (name) => ({ name, keyPath: store.index(name).keyPath })),
      keys: store.keyPath ? [] : await table.toCollection().primaryKeys(),
      values: await table.toArray(),
    });
  }
  const withBytes = (_: string, value: unknown) =>
    value instanceof ArrayBuffer ? { base64: Buffer.from(value).toString('base64') } : value;
  writeFileSync(file, JSON.stringify(stored, withBytes));
}

export function install({ version, stores }: StoredTablet, { hardware: { storage } }: TestTablet) {
  const request = storage.indexedDB.open(storage.name, version);
  request.onupgradeneeded = () => {
    for (const { name, keyPath, autoIncrement, indexes, keys, values } of stores) {
      const store = request.result.createObjectStore(name, { keyPath, autoIncrement });
      for (const index of indexes) store.createIndex(index.name, index.keyPath);
      for (const [position, value] of values.entries()) store.add(value, keys[position]);
    }
  };
  return new Promise((resolve) => (request.onsuccess = () => resolve(request.result.close())));
}
