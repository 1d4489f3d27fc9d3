import { encodeXML } from 'entities';
import { zipSync, type Zippable } from 'fflate';

const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

export const times = (count: number, piece: (number: number) => string) =>
  Array.from({ length: count }, (_, index) => piece(index + 1)).join('');

export const textCell = (address: string, text: string) =>
  `<c r="${address}" t="inlineStr"><is><t>${text}</t></is></c>`;

interface Extras {
  /** The number formats of styles 1, 2 and so on. */
  formats?: string[];
  /** More XML for the workbook, and for each sheet. */
  settings?: string;
  afterRows?: string;
}

/** A workbook from the XML of each sheet's rows, for shapes that no writing library would make quickly. */
export function workbookOf(
  sheets: string[],
  sharedStrings = '',
  { formats = [], settings = '', afterRows = '' }: Extras = {},
) {
  const xml: Record<string, string> = {
    'xl/workbook.xml': `<workbook xmlns:r="${RELATION}"><sheets>${times(sheets.length, (n) => `<sheet name="Sheet${n}" sheetId="${n}" r:id="s${n}"/>`)}</sheets>${settings}</workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${times(sheets.length, (n) => `<Relationship Id="s${n}" Type="${RELATION}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}</Relationships>`,
    'xl/sharedStrings.xml': `<sst>${sharedStrings}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts>${times(formats.length, (n) => `<numFmt numFmtId="${163 + n}" formatCode="${encodeXML(formats[n - 1]!)}"/>`)}</numFmts><cellXfs><xf numFmtId="0"/>${times(formats.length, (n) => `<xf numFmtId="${163 + n}"/>`)}</cellXfs></styleSheet>`,
  };
  for (const [index, rows] of sheets.entries())
    xml[`xl/worksheets/sheet${index + 1}.xml`] =
      `<worksheet><sheetData>${rows}</sheetData>${afterRows}</worksheet>`;
  const parts: Zippable = Object.fromEntries(
    Object.entries(xml).map(([path, text]) => [path, Buffer.from(text)]),
  );
  return Buffer.from(zipSync(parts, { level: 1 }));
}
