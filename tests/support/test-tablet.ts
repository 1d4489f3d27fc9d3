import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import type { Fetch } from '#pwa/sync/server-link.ts';
import { TabletDb } from '#pwa/sync/storage/tablet-db.ts';
import { Tablet } from '#pwa/sync/tablet.ts';
import type { TableName } from '#shared-types/commands/tables.ts';
import { newId } from '#shared-types/values/random.ts';

/** Stands between a tablet and its server. `forward` makes the real request. */
export type Network = (path: string, init: RequestInit, forward: Fetch) => Promise<Response>;

export const WORKING: Network = (path, init, forward) => forward(path, init);
export const NO_SIGNAL: Network = () => Promise.reject(new TypeError('Failed to fetch'));

interface Hardware {
  storage: { name: string; indexedDB: IDBFactory };
  network: Network;
  forward: Fetch;
  now(): Date;
}

/** The real client on an in-memory IndexedDB. It syncs only when a test says so. */
export class TestTablet extends Tablet {
  readonly hardware: Hardware;

  constructor(hardware: Hardware) {
    const { name, indexedDB } = hardware.storage;
    const db = new TabletDb(name, { indexedDB, IDBKeyRange });
    super(
      db,
      (path, init) => hardware.network(path, init, hardware.forward),
      () => hardware.now(),
    );
    this.hardware = hardware;
  }

  static create(forward: Fetch, now: () => Date) {
    return new TestTablet({
      storage: { name: newId(), indexedDB: new IDBFactory() },
      network: WORKING,
      forward,
      now,
    });
  }

  /** Another tab on the same storage, or the same tablet after a restart. */
  openTab() {
    return new TestTablet(this.hardware);
  }

  async syncFully() {
    const connection = await this.sync.syncCommands();
    return connection === 'online' && (await this.sync.syncFiles()) === 'sent'
      ? this.sync.syncCommands()
      : connection;
  }

  /** The live rows that a screen would show. */
  async rows<Table extends TableName>(table: Table) {
    await this.view.load(table);
    await this.view.refresh();
    return (this.view.table(table)?.rows ?? []).toSorted((a, b) => (a.id < b.id ? -1 : 1));
  }

  get<Table extends TableName>(table: Table, id: string) {
    return this.view.read((rows) => rows.get(table, id));
  }
}
