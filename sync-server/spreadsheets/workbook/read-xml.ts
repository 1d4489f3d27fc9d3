import { setImmediate as nextTurn } from 'node:timers/promises';
import { decodeXML } from 'entities/decode';
import { Parser } from 'saxen';
import { IMPORT_LIMITS } from '#shared-types/spreadsheets/import-protocol.ts';
import { beyondLimit } from '../limits/beyond-limit.ts';

const SLICE_BYTES = 128 * 1024;
/** More than Excel's longest cell takes, however its characters are escaped. */
const MAX_TOKEN_BYTES = IMPORT_LIMITS.cellCharacters * 20;

/** As they are written, with their entities. */
export type Attributes = Record<string, string | undefined>;

/** Names come without their namespace prefix. */
interface XmlReader {
  open(name: string, attributes: () => Attributes): void;
  /** `text` is what stood just before the closing tag. */
  close?(name: string, text: string): void;
  /** Where a text that is too long would be. */
  row?(): number;
}

/** Reads a part of a workbook a slice at a time, and other requests are served between slices. */
export async function readXml(part: Uint8Array | undefined, reader: XmlReader): Promise<void> {
  if (!part) return;
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  let [text, bytesSinceTag] = ['', 0];
  const parser = new Parser()
    .on('openTag', (name, attributes) => {
      [text, bytesSinceTag] = ['', 0];
      reader.open(local(name), attributes);
    })
    .on('text', (written) => (text += decodeXML(written)))
    .on('cdata', (written) => (text += written))
    .on('closeTag', (name) => {
      reader.close?.(local(name), text);
      [text, bytesSinceTag] = ['', 0];
    });

  const decoder = new TextDecoder();
  for (let start = 0; start < part.length; start += SLICE_BYTES) {
    parser.write(decoder.decode(part.subarray(start, start + SLICE_BYTES), { stream: true }));
    // The parser reads an unfinished text again with each slice.
    if ((bytesSinceTag += SLICE_BYTES) > MAX_TOKEN_BYTES) throw beyondLimit('cellCharacters', reader.row?.());
    await nextTurn();
  }
  parser.end();
}

export function isSet(flag: string | undefined): boolean {
  return flag === '1' || flag === 'true';
}
