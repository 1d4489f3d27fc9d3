import type { Dexie, Table as DexieTable } from 'dexie';
import { CachedSource } from '#shared-types/commands/cached-source.ts';
import type { Row, TableName } from '#shared-types/commands/tables.ts';
import { keyOf, locate, type Block, type BlockId, type BlockKeys, type KeyField } from './block.ts';
import { parseRow } from './row-defaults.ts';
import type { Meta, RowsState } from './stored-records.ts';

/** Few enough that parsing them never freezes typing. */
const BLOCKS_AT_ONCE = 24;

interface BlockTables extends Pick<Dexie, 'transaction'> {
  meta: DexieTable<Meta, string>;
  blocks: DexieTable<Block, BlockId>;
  blockKeys: DexieTable<BlockKeys, BlockId>;
  readMeta(): Promise<Meta>;
}

interface Directory extends RowsState {
  /** By block number. */
  blocks: readonly BlockKeys[];
}

/**
 * Reads the confirmed rows. Outside a transaction a pull can land between its steps, so a caller that needs one
 * consistent state checks afterwards that the revision has not moved.
 */
export class BlockReader {
  readonly #db: BlockTables;
  readonly #directories = new Map<TableName, Directory>();

  constructor(db: BlockTables) {
    this.#db = db;
  }

  /** The keys of a table's blocks, from memory if that is as new as `at`. Not for a transaction that has written blocks. */
  async directory(table: TableName, at?: RowsState): Promise<readonly BlockKeys[]> {
    const known = this.#directories.get(table);
    if (at && known?.generation === at.generation && known.revision >= at.revision) return known.blocks;
    const db = this.#db;
    return db.transaction('r', db.meta, db.blockKeys, async () => {
      const { generation, revision } = await db.readMeta();
      const base = known?.generation === generation ? known : { revision: 0, blocks: [] };
      const changed = await db.blockKeys
        .where('[table+revision]')
        .between([table, base.revision + 1], [table, Infinity])
        .toArray();
      const blocks = [...base.blocks];
      for (const keys of changed) blocks[keys.number] = keys;
      this.#directories.set(table, { generation, revision, blocks });
      return blocks;
    });
  }

  async find<Table extends TableName>(
    table: Table,
    field: KeyField,
    keys: string[],
    at?: RowsState,
  ): Promise<Row<Table>[]> {
    const slotsByBlock = locate(await this.directory(table, at), field, keys);
    const candidates = await this.#parse(table, [...slotsByBlock.keys()], ({ number, rows }) =>
      (slotsByBlock.get(number) ?? []).flatMap((slot) => rows[slot] ?? []),
    );
    const wanted = new Set(keys);
    return candidates.filter((row) => wanted.has(keyOf(row, field)));
  }

  /** The rows written after revision `since`, or all of them. Tombstones too. */
  async rows<Table extends TableName>(table: Table, since = 0, at?: RowsState): Promise<Row<Table>[]> {
    const changed = (await this.directory(table, at)).filter((keys) => keys.revision > since);
    return this.#parse(
      table,
      changed.map(({ number }) => number),
      ({ rows, revisions }) => rows.filter((_, slot) => (revisions[slot] as number) > since),
    );
  }

  /** How many rows have each value of a key that has only a few. It reads one row for each value. */
  async count(table: TableName, field: KeyField, at: RowsState): Promise<Map<string, number>> {
    const byHash = new Map<number, { number: number; slot: number; count: number }>();
    for (const { number, hashes } of await this.directory(table, at)) {
      for (const [slot, hash] of (hashes[field] ?? []).entries()) {
        const first = byHash.get(hash);
        if (first) first.count++;
        else byHash.set(hash, { number, slot, count: 1 });
      }
    }
    const counts = [...byHash.values()].map(async ({ number, slot, count }) => {
      const [row] = await this.#parse(table, [number], ({ rows }) => rows.slice(slot, slot + 1));
      return [keyOf(row as Row, field), count] as const;
    });
    return new Map(await Promise.all(counts));
  }

  /** It remembers its answers, so it is good for that one state. */
  sourceAt(at: RowsState): CachedSource {
    return new CachedSource({
      find: (table, field, keys) => this.find(table, field, keys, at),
      all: (table) => this.rows(table, 0, at),
    });
  }

  async #parse<Table extends TableName>(
    table: Table,
    numbers: number[],
    choose: (block: Block) => string[],
  ): Promise<Row<Table>[]> {
    const rows: Row<Table>[] = [];
    for (let start = 0; start < numbers.length; start += BLOCKS_AT_ONCE) {
      const ids = numbers.slice(start, start + BLOCKS_AT_ONCE).map((number): BlockId => [table, number]);
      for (const block of await this.#db.blocks.bulkGet(ids))
        for (const json of block ? choose(block) : []) rows.push(parseRow(table, json));
    }
    return rows;
  }
}
