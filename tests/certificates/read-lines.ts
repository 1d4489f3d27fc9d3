import { makePdf } from '../support/make-certificate.ts';
import { NODE_TOOLS, readInNode } from './node-tools.ts';

/** The certificates in a PDF with these pages. It has no QR code, so none is looked for. */
export async function readSheets(...pages: string[][]) {
  const pdf = await makePdf(...pages.map((lines) => ({ lines })));
  const { certificates } = await readInNode(pdf, {
    ...NODE_TOOLS,
    codesIn: () => Promise.reject(new Error('No decoder')),
  });
  return certificates;
}

/** One certificate, with a report number so that it is one whatever else is read. */
export async function readLines(...lines: string[]) {
  const [certificate] = await readSheets(['Certificate No.: T-1', '', '', '', ...lines]);
  return certificate!;
}
