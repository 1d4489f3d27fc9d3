import { format, getFormatDateInfo, getFormatInfo } from 'numfmt';

/** `String(cell)` is what a cell shows. Only a workbook's can be other than text. */
export type Cell = string | number | FormattedNumber | UncalculatedFormula;

/** As in Excel. */
const MAX_PATTERN_LENGTH = 255;

export interface NumberFormat {
  pattern: string;
  type: ReturnType<typeof getFormatInfo>['type'];
  isDate: boolean;
  shows: { year: boolean; month: boolean; day: boolean };
}

/** Undefined for a pattern that shows a value as it is, or that cannot be read. */
export function numberFormat(pattern: string): NumberFormat | undefined {
  if (pattern.length > MAX_PATTERN_LENGTH) return undefined;
  const { type, isDate } = getFormatInfo(pattern);
  if (type === 'error' || /^(general|@|)$/i.test(pattern)) return undefined;
  return { pattern, type, isDate, shows: getFormatDateInfo(pattern) };
}

export function showAs({ pattern }: NumberFormat, value: string | number): string {
  return format(pattern, value, { throws: false }).trim();
}

/** A number that a workbook shows in a format, such as 42 as `BPC-0042`, or a date. */
export class FormattedNumber {
  readonly value: number;
  readonly format: NumberFormat;

  constructor(value: number, shownAs: NumberFormat) {
    this.value = value;
    this.format = shownAs;
  }

  toString(): string {
    return showAs(this.format, this.value);
  }
}

/** A formula whose result the workbook does not hold. */
export class UncalculatedFormula {
  readonly address: string;

  constructor(address: string) {
    this.address = address;
  }

  toString(): string {
    return `formula in ${this.address}`;
  }
}
