/**
 * Tells which rows of a table came and went since it last looked. A changed row is a new object, so it does both.
 * Unchanged rows nearly always keep their order, and then cost one comparison each.
 */
export class RowChanges<Row extends object> {
  #rows: readonly Row[] = [];
  readonly #known = new Set<Row>();

  advanceTo(rows: readonly Row[]): { added: Row[]; removed: Row[] } {
    const before = this.#rows;
    const added: Row[] = [];
    const passed = new Set<Row>();
    let position = 0;
    for (const row of rows) {
      if (before[position] !== row && !this.#known.has(row)) added.push(row);
      else if (before[position] === row || !passed.delete(row)) {
        while (position < before.length && before[position] !== row) passed.add(before[position++] as Row);
        position++;
      }
    }
    const removed = [...passed, ...before.slice(position)];

    for (const row of removed) this.#known.delete(row);
    for (const row of added) this.#known.add(row);
    this.#rows = rows;
    return { added, removed };
  }
}
