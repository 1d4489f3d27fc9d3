/** Tells a spreadsheet that the file is UTF-8. */
const BYTE_ORDER_MARK = '\uFEFF';

// Text that a spreadsheet would run, behind any apostrophes of its own, so that removing the guard is exact.
const FORMULA = /^'*(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
const NEGATIVE_NUMBER = /^-\d+(?:\.\d+)?$/;

/** A leading apostrophe makes a spreadsheet treat the cell as text. */
function guard(cell: string): string {
  return FORMULA.test(cell) && !NEGATIVE_NUMBER.test(cell) ? `'${cell}` : cell;
}

/** The text that an exported cell stands for. */
export function withoutGuard(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

/** Other separators are quoted too, because a spreadsheet may split on those of its own region. */
function quote(cell: string): string {
  return /[",;|\t\r\n]|^\s|\s$/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

export function csvLines(rows: string[][]): string {
  return rows.map((row) => `${row.map((cell) => quote(guard(cell))).join(',')}\r\n`).join('');
}

/** A whole file that opens in a spreadsheet, where no cell runs as a formula. */
export function toCsv(rows: string[][]): string {
  return BYTE_ORDER_MARK + csvLines(rows);
}
