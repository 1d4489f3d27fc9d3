import { setImmediate as nextTurn } from 'node:timers/promises';
import { IMPORT_LIMITS } from '#shared-types/spreadsheets/import-protocol.ts';
import { beyondLimit } from './grid.ts';

/*
 * The workbook reader gives a cell's bare value: 123 for a code shown as 00123, 0.994 for a purity shown as 99.4%,
 * and nothing for #REF!. So those cells are first rewritten as the text that the person saw.
 */

type Format = (value: number) => string;

const BUILT_IN_FORMATS = { 9: '0%', 10: '0.00%' };
const SHEET_ROWS = 1_048_576;
const SLICE_BYTES = 512 * 1024;
const FILLED_CELL = /<((?:\w+:)?)c( [^<>]*[^<>/])>(.*?)<\/\1c>/gs;

function attribute(tag: string, name: string): string | undefined {
  return tag.split(` ${name}="`)[1]?.split('"')[0];
}

/** By style number, the formats that change what a number says. */
export function shownFormats(stylesXml: string): (Format | undefined)[] {
  const codes = new Map<string | undefined, string | undefined>(Object.entries(BUILT_IN_FORMATS));
  for (const [tag] of stylesXml.matchAll(/<(?:\w+:)?numFmt [^<>]*/g))
    codes.set(attribute(tag, 'numFmtId'), attribute(tag, 'formatCode'));
  const cellStyles = stylesXml.split(/<\/?(?:\w+:)?cellXfs/)[1] ?? '';
  return [...cellStyles.matchAll(/<(?:\w+:)?xf\b[^<>]*/g)].map(([tag]) => {
    const code = codes.get(attribute(tag, 'numFmtId')) ?? '';
    if (/^0{2,64}$/.test(code))
      return (value) => (Number.isInteger(value) ? String(value).padStart(code.length, '0') : String(value));
    const percent = /^0(?:\.(0{1,9}))?\\? ?%$/.exec(code);
    return percent ? (value) => `${(value * 100).toFixed(percent[1]?.length ?? 0)}%` : undefined;
  });
}

/** Also measures the sheet, because the reader fills in every cell up to the farthest one. */
export async function withCellsAsShown(part: Uint8Array, formats: (Format | undefined)[]): Promise<Buffer> {
  const xml = Buffer.from(part.buffer, part.byteOffset, part.length);
  const extent = { rows: 0, columns: 0 };

  function rewrite(cell: string, prefix: string, attributes: string, content: string): string {
    const address = attribute(attributes, 'r') ?? '';
    const [, letters = '', row = 0] = /^([A-Z]*)(\d+)$/.exec(address) ?? [];
    extent.rows = Math.max(extent.rows, Number(row));
    extent.columns = Math.max(extent.columns, columnNumber(letters));
    const type = attribute(attributes, 't') ?? 'n';
    const format = type === 'n' ? formats[Number(attribute(attributes, 's'))] : undefined;
    const value = (format || type === 'e') && /v>([^<]+)</.exec(content)?.[1];
    if (!value) return cell;
    return `<${prefix}c r="${address}" t="str"><${prefix}v>${format ? format(Number(value)) : value}</${prefix}v></${prefix}c>`;
  }

  const slices: Buffer[] = [];
  let isChanged = false;
  for (let start = 0; start < xml.length; await nextTurn()) {
    const rowEnd = xml.indexOf('row>', start + SLICE_BYTES);
    const slice = xml.subarray(start, rowEnd === -1 ? xml.length : rowEnd);
    const text = slice.toString('latin1');
    for (const [, row] of text.matchAll(/row [^<>]*?\br="(\d{7,})"/g))
      if (Number(row) > SHEET_ROWS) throw beyondLimit('rows');
    const shown = text.replace(FILLED_CELL, rewrite);
    isChanged ||= shown !== text;
    slices.push(shown === text ? slice : Buffer.from(shown, 'latin1'));
    start += slice.length;
  }
  if (extent.columns > IMPORT_LIMITS.columns) throw beyondLimit('columns');
  if (extent.rows * extent.columns > IMPORT_LIMITS.cells) throw beyondLimit('cells');
  return isChanged ? Buffer.concat(slices) : xml;
}

function columnNumber(letters: string): number {
  return letters.split('').reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
}
