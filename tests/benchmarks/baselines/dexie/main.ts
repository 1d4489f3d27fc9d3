import { Dexie } from 'dexie';
import { SYNCED_TABLES } from '#shared-types/commands/tables.ts';
import { fetchPage } from '../fetch-page.ts';

async function pullAll() {
  const db = new Dexie('bare');
  db.version(1).stores(Object.fromEntries(SYNCED_TABLES.map((name) => [name, 'id'])));
  let count = 0;
  for (let page = await fetchPage(null); ; page = await fetchPage(page.cursor)) {
    for (const [table, rows] of Object.entries(page.rows)) {
      await db.table(table).bulkPut(rows as object[]);
      count += rows.length;
    }
    if (page.cursor.position === page.cursor.version) return count;
  }
}

Object.assign(window, { pullAll });
