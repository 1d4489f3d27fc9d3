import type { TableName } from './tables.ts';

/** A map from a table, a field and its value. It nests maps, because joining the three into one key is slow. */
export class LookupMap<Value> {
  readonly #tables: Partial<Record<TableName, Record<string, Map<string, Value>>>> = {};

  /** By the field's value. */
  of(table: TableName, field: string): Map<string, Value> {
    return ((this.#tables[table] ??= {})[field] ??= new Map());
  }

  clear(table: TableName): void {
    this.#tables[table] = undefined;
  }
}
