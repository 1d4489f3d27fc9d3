import {
  degrees,
  PDFDocument,
  setTextRenderingMode,
  StandardFonts,
  TextRenderingMode,
  type PDFFont,
  type PDFPage,
} from 'pdf-lib';
import { expect, test } from 'vitest';
import { readInNode } from './node-tools.ts';

type Write = (text: string, x: number, y: number) => void;

/** Reads a page on which each text is placed exactly, in 10-point type, with `y` from the top. */
async function read(draw: (write: Write, page: PDFPage, font: PDFFont) => void) {
  const document = await PDFDocument.create();
  const font = await document.embedFont(StandardFonts.Helvetica);
  const page = document.addPage([600, 600]);
  draw((text, x, y) => page.drawText(text, { x, y: 600 - y, size: 10, font }), page, font);
  return (await readInNode(await document.save())).certificates[0];
}

test('text that is drawn one letter at a time, out of order, is put together', async () => {
  const certificate = await read((write, _, font) => {
    const text = 'Net content: 10.25 mg';
    for (let index = text.length - 1; index >= 0; index--)
      if (text[index] !== ' ')
        write(
          text[index]!,
          50 +
            text
              .slice(0, index)
              .split('')
              .reduce((x, letter) => x + font.widthOfTextAtSize(letter, 10), 0),
          50,
        );
  });
  expect(certificate?.netContentText).toBe('10.25 mg');
});

test.each([90, 180, 270])('a page that is turned by %i degrees is read', async (angle) => {
  const certificate = await read((_, page, font) => {
    const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
    const write: Write = (text, x, y) =>
      page.drawText(text, {
        x: 300 + x * cos + y * sin,
        y: 300 + x * sin - y * cos,
        size: 10,
        font,
        rotate: degrees(angle),
      });
    page.setRotation(degrees(angle));
    write('Lot', 0, 0);
    write('K-26', 0, 14);
    write('Purity', 0, 60);
    write('99.1%', 100, 60);
  });
  expect(certificate).toMatchObject({ lot: 'K-26', purity: [99.1] });
});

test('a label and a value may each wrap', async () => {
  const certificate = await read((write) => {
    write('Acetyl Semax', 150, 44);
    write('Product', 50, 50);
    write('10mg', 150, 56);
    write('HPLC Purity of', 50, 94);
    write('99.8 %', 150, 100);
    write('Peptide Assay', 50, 106);
  });
  expect(certificate).toMatchObject({ product: 'Acetyl Semax', labelledDose: { value: 10 }, purity: [99.8] });
});

test("a blend of several vials gives each vial's purity and the lab's average for each analyte", async () => {
  const certificate = await read((write) => {
    const block = (label: string, y: number, lines: string[]) => {
      write(label, 50, y + (lines.length - 1) * 6);
      lines.forEach((line, index) => write(line, 200, y + index * 12));
    };
    block('Purity:', 50, ['Vial 1: 99.74%', 'Vial 2: 99.69%', 'Vial 3: 99.73%']);
    block('Net Content:', 90, [
      'Vial 1: KPV - 5.0 mg',
      'Semax - 6.0 mg',
      'Vial 2: KPV - 5.2 mg',
      'Semax - 6.2 mg',
    ]);
    block('Net Content Average', 200, ['KPV - 5.1 mg', 'Semax - 6.1 mg']);
  });
  expect(certificate).toMatchObject({
    purityText: '99.74%; 99.69%; 99.73%',
    netContentText: '5.1 mg + 6.1 mg',
  });
});

test('an analyte whose unit wraps is not lost', async () => {
  const certificate = await read((write) => {
    write('Net content', 50, 62);
    ['KPV - 5.1 mg', 'Semax - 6.1 mg', 'Selank - 7.48', 'mg'].forEach((line, index) =>
      write(line, 200, 50 + index * 12),
    );
  });
  expect(certificate?.netContentText).toBe('5.1 mg + 6.1 mg + 7.48 mg');
});

test('a slanting watermark is ignored', async () => {
  const certificate = await read((write, page, font) => {
    write('Chromatographic purity', 50, 50);
    page.drawText('100% COPY', { x: 170, y: 550, size: 10, font, rotate: degrees(30) });
    write('98.4%', 300, 50);
  });
  expect(certificate?.purity).toEqual([98.4]);
});

test('a figure that is printed over another is left blank', async () => {
  const certificate = await read((write) => {
    write('Lot: K-26', 50, 20);
    write('Purity', 50, 50);
    write('82.4%', 150, 50);
    write('99.1%', 151, 50);
  });
  expect(certificate).toMatchObject({ lot: 'K-26', purity: [] });
});

test("what was typed into a form's field is read", async () => {
  const certificate = await read((write, page) => {
    write('Purity:', 50, 50);
    const field = page.doc.getForm().createTextField('purity');
    field.setText('99.2%');
    field.addToPage(page, { x: 150, y: 546, width: 80, height: 14 });
  });
  expect(certificate?.purity).toEqual([99.2]);
});

test("a scanner's hidden guess at the text is not trusted", async () => {
  const certificate = await read((write, page) => {
    page.pushOperators(setTextRenderingMode(TextRenderingMode.Invisible));
    write('Purity: 9.089%', 50, 50);
  });
  expect(certificate).toBeUndefined();
});

test('a code that wraps after a hyphen is read whole', async () => {
  const certificate = await read((write) => {
    write('Batch: KPV-26-', 50, 50);
    write('0314', 50, 62);
  });
  expect(certificate?.lot).toBe('KPV-26-0314');
});

test('a large figure is read from over its caption', async () => {
  const certificate = await read((write, page, font) => {
    page.drawText('99.41%', { x: 50, y: 500, size: 20, font });
    page.drawText('10.2 mg', { x: 200, y: 500, size: 20, font });
    write('Purity', 50, 116);
    write('Net content', 200, 116);
  });
  expect(certificate).toMatchObject({ purity: [99.41], netContentMg: [10.2] });
});
