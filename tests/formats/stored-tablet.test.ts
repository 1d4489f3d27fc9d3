import { readdirSync, readFileSync } from 'node:fs';
import type { IDBFactory } from 'fake-indexeddb';
import { expect, test } from 'vitest';
import { PASSWORD } from '#tests/support/api-client.ts';
import { startShop } from '#tests/support/shop.ts';
import { TestTablet } from '#tests/support/test-tablet.ts';

/** One file for each released format of a tablet's IndexedDB. Add to them, and never change one. */
const FIXTURES = new URL('../fixtures/tablets/', import.meta.url);

interface StoredTablet {
  version: number;
  stores: {
    name: string;
    keyPath: string | null;
    autoIncrement: boolean;
    indexes: string[];
    keys: IDBValidKey[];
    values: object[];
  }[];
  /** How many live rows its screens showed, by table. */
  shown: Record<'peptides' | 'batches' | 'orders' | 'allocations' | 'movements' | 'recalls', number>;
}

function read(file: string): StoredTablet {
  return JSON.parse(readFileSync(new URL(file, FIXTURES), 'utf8'), (_, value) =>
    value?.base64 === undefined ? value : new Uint8Array(Buffer.from(value.base64, 'base64')).buffer,
  );
}

/** Through IndexedDB itself, so that today's schema has no part in it. */
function install(
  { version, stores }: StoredTablet,
  { name, indexedDB }: { name: string; indexedDB: IDBFactory },
) {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const { name: storeName, keyPath, autoIncrement, indexes, keys, values } of stores) {
      const store = request.result.createObjectStore(storeName, { keyPath, autoIncrement });
      for (const index of indexes) store.createIndex(index, index);
      for (const [position, value] of values.entries())
        store.add(value, keyPath ? undefined : keys[position]);
    }
  };
  return new Promise((resolve) => (request.onsuccess = () => resolve(request.result.close())));
}

test.each(readdirSync(FIXTURES))(
  'rule 21: the tablet stored in %s opens whole, and all its work lands',
  async (file) => {
    const stored = read(file);
    const valuesOf = (name: string) => stored.stores.find((store) => store.name === name)!.values;
    const { server } = await startShop();
    const tablet = TestTablet.create((path, init) => fetch(server.url + path, init), server.services.clock);
    await install(stored, tablet.hardware.storage);
    const tables = Object.entries(stored.shown) as [keyof StoredTablet['shown'], number][];

    expect(await tablet.db.outbox.toArray()).toMatchObject(valuesOf('outbox'));
    for (const [table, count] of tables) expect(await tablet.rows(table), table).toHaveLength(count);

    // This server has never heard of the tablet's cursor, so the journal goes first, as after a restore.
    await tablet.signIn(PASSWORD);
    await tablet.syncFully();
    expect(await tablet.db.outbox.count()).toBe(0);
    expect(await server.services.db('receipts').where({ outcome: 'refused' })).toEqual([]);
    for (const [table, count] of tables) expect(await server.rows(table), table).toHaveLength(count);
    expect(await server.rows('storedFiles')).toHaveLength(valuesOf('uploads').length);
  },
);
