import { setImmediate as nextTurn } from 'node:timers/promises';

/*
 * The workbook reader gives a cell's bare value: 123 for a code shown as 00123, 0.994 for a purity shown as 99.4%,
 * and nothing for #REF!. So those cells are first rewritten as the text that the person saw.
 */

type Format = (value: number) => string;

const BUILT_IN_FORMATS = { 9: '0%', 10: '0.00%' };
const SLICE_BYTES = 512 * 1024;
/** Gives up at the next cell, or each unclosed one would be followed to the end of the sheet. */
const FILLED_CELL = /<((?:\w+:)?)c( [^<>]*[^<>/])>((?:(?!<(?:\w+:)?c ).)*?)<\/\1c>/gs;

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

export async function withCellsAsShown(part: Uint8Array, formats: (Format | undefined)[]): Promise<Buffer> {
  const xml = Buffer.from(part.buffer, part.byteOffset, part.length);

  function rewrite(cell: string, prefix: string, attributes: string, content: string): string {
    const address = attribute(attributes, 'r') ?? '';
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
    const shown = text.replace(FILLED_CELL, rewrite);
    isChanged ||= shown !== text;
    slices.push(shown === text ? slice : Buffer.from(shown, 'latin1'));
    start += slice.length;
  }
  return isChanged ? Buffer.concat(slices) : xml;
}
