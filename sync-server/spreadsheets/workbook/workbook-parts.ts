import { posix } from 'node:path';
import { decodeXML } from 'entities/decode';
import type { Unzipped } from 'fflate';
import { getFormatFromId } from 'numfmt';
import { IMPORT_LIMITS } from '#shared-types/spreadsheets/import-protocol.ts';
import { numberFormat, type NumberFormat } from '../cells/cell.ts';
import { beyondLimit } from '../limits/beyond-limit.ts';
import type { WorkbookMeter } from '../limits/workbook-meter.ts';
import { isSet, readXml } from './read-xml.ts';
import { RichText } from './rich-text.ts';

/** A workbook, but for the cells of its sheets. */
export interface WorkbookParts {
  /** In the order of their tabs. A tab that is a chart is not among them. */
  sheets: { name: string; isHidden: boolean; xml: Uint8Array | undefined }[];
  strings: string[];
  /** By a cell's style number. Undefined where a value is shown as it is. */
  formats: (NumberFormat | undefined)[];
  countsFrom1904: boolean;
  /** A program that cannot calculate wrote it, and left that to whoever opens it. */
  awaitsCalculation: boolean;
}

export async function readWorkbookParts(files: Unzipped, meter: WorkbookMeter): Promise<WorkbookParts> {
  const related = await relatedParts(files);
  const partOfType = (wanted: string): Uint8Array | undefined =>
    [...related.values()].find(({ type }) => type === wanted)?.xml ?? files[`xl/${wanted}.xml`];
  const parts: WorkbookParts = {
    sheets: [],
    strings: await readStrings(partOfType('sharedStrings'), meter),
    formats: await readFormats(partOfType('styles'), meter),
    countsFrom1904: false,
    awaitsCalculation: false,
  };
  await readXml(files['xl/workbook.xml'], {
    open(tag, attributesOf) {
      if (tag === 'workbookPr') parts.countsFrom1904 ||= isSet(attributesOf().date1904);
      if (tag === 'calcPr') parts.awaitsCalculation = isSet(attributesOf().fullCalcOnLoad);
      if (tag !== 'sheet') return;
      const { name = '', state = 'visible', ...others } = attributesOf();
      const id = Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1];
      const { type = 'worksheet', xml } = related.get(id) ?? {};
      if (type !== 'worksheet') return;
      const sheet = { name: decodeXML(name), isHidden: state !== 'visible', xml };
      if (parts.sheets.push(sheet) > IMPORT_LIMITS.sheets) throw beyondLimit('sheets');
    },
  });
  return parts;
}

type Related = Map<string | undefined, { type: string; xml: Uint8Array | undefined }>;

async function relatedParts(files: Unzipped): Promise<Related> {
  const related: Related = new Map();
  await readXml(files['xl/_rels/workbook.xml.rels'], {
    open(tag, attributesOf) {
      if (tag !== 'Relationship') return;
      const { Id, Type = '', Target = '' } = attributesOf();
      const path = posix.resolve('/xl', decodeXML(Target)).slice(1);
      related.set(Id, { type: posix.basename(Type), xml: files[path] });
    },
  });
  return related;
}

async function readStrings(xml: Uint8Array | undefined, meter: WorkbookMeter): Promise<string[]> {
  const strings: string[] = [];
  const richText = new RichText();
  await readXml(xml, {
    open() {},
    close(tag, text) {
      if (tag !== 'si') return richText.close(tag, text);
      const string = richText.take();
      meter.holdValue(string.length);
      if (strings.push(string) > IMPORT_LIMITS.cells) throw beyondLimit('cells');
    },
  });
  return strings;
}

async function readFormats(
  xml: Uint8Array | undefined,
  meter: WorkbookMeter,
): Promise<WorkbookParts['formats']> {
  const ownPatterns = new Map<string | undefined, string>();
  const ids: string[] = [];
  let list: string | undefined;
  await readXml(xml, {
    open(tag, attributesOf) {
      if (tag === 'numFmts' || tag === 'cellXfs') list = tag;
      else if (list === 'cellXfs' && tag === 'xf') ids.push(attributesOf().numFmtId ?? '0');
      else if (list === 'numFmts') {
        const { numFmtId, formatCode = '' } = attributesOf();
        meter.holdValue(formatCode.length);
        ownPatterns.set(numFmtId, decodeXML(formatCode));
      }
    },
    close(tag) {
      if (tag === list) list = undefined;
    },
  });
  const formats = new Map(
    [...new Set(ids)].map((id) => [id, numberFormat(ownPatterns.get(id) ?? getFormatFromId(Number(id)))]),
  );
  return ids.map((id) => formats.get(id));
}
