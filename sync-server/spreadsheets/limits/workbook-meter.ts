import { getHeapStatistics } from 'node:v8';
import { IMPORT_LIMITS, MEGABYTE } from '#shared-types/spreadsheets/import-protocol.ts';
import { beyondLimit } from './beyond-limit.ts';

/** About what the engine takes for each. */
const BYTES = { slot: 8, value: 32, row: 120 };

/** Counts what the reading of one workbook holds, and stops it at a limit. */
export class WorkbookMeter {
  /** The rest of the heap is for the server's other work, and for the rows once they have a meaning. */
  readonly #maxHeldBytes = Math.min(
    IMPORT_LIMITS.workbookMemoryMegabytes * MEGABYTE,
    getHeapStatistics().heap_size_limit / 3,
  );
  #heldBytes = 0;
  #shownCharacters = 0;
  #spannedRows = 0;
  #cells = 0;

  /** A shared string or a cell's own value, of so many characters. */
  holdValue(length: number): void {
    this.#hold(BYTES.slot + (length > 0 ? BYTES.value + length : 0));
  }

  holdRow(width: number): void {
    this.#hold(BYTES.row + BYTES.slot * width);
  }

  /** A shared string is stored once, and is copied for each cell that shows it. */
  show(length: number): void {
    if ((this.#shownCharacters += length) > IMPORT_LIMITS.unpackedMegabytes * MEGABYTE)
      throw beyondLimit('unpackedMegabytes');
  }

  /** A sheet, as far as its last filled row and column. */
  span(rows: number, columns: number): void {
    if ((this.#cells += rows * columns) > IMPORT_LIMITS.cells) throw beyondLimit('cells');
    if ((this.#spannedRows += rows) > IMPORT_LIMITS.spannedRows) throw beyondLimit('spannedRows');
  }

  #hold(bytes: number): void {
    if ((this.#heldBytes += bytes) > this.#maxHeldBytes) throw beyondLimit('workbookMemoryMegabytes');
  }
}
