/** Rows count from 1, and columns from 0. */
interface CellPosition {
  row: number;
  column: number;
}

/** `C2` is row 2, column 2. */
export function positionOf(address: string | undefined): CellPosition | undefined {
  const [, letters, digits] = /^([A-Z]+)(\d+)$/.exec(address ?? '') ?? [];
  if (!letters) return undefined;
  let number = 0;
  for (const letter of letters) number = number * 26 + letter.charCodeAt(0) - 64;
  return { row: Number(digits), column: number - 1 };
}

export function addressOf(row: number, column: number): string {
  let letters = '';
  for (let rest = column; rest >= 0; rest = Math.floor(rest / 26) - 1)
    letters = String.fromCharCode(65 + (rest % 26)) + letters;
  return letters + row;
}
