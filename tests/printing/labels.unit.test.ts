import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { orRefusal, runOf, stockOf } from '#pwa/domain-ui/labels/label-choices.ts';
import { layOutLabel, type Label } from '#pwa/domain-ui/labels/label-layout.ts';
import { labelMaker, labelsPdf } from '#pwa/domain-ui/labels/label-maker.ts';
import { customStock, LABEL_PRESETS, RESOLUTIONS } from '#pwa/domain-ui/labels/label-stock.ts';
import { labelUrl } from '#shared-types/batches/verify-url.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { bytesOf, FACES, printPdf } from '#tests/support/printed.ts';
import { readQr } from '#tests/support/read-qr.ts';

const makeLabel = labelMaker(FACES);
const LONG_NAME = 'Thymosin α1 (Thymalfasin) with BPC-157 and TB-500 Research Blend';
const pdfOf = (label: Label, copies: number, startSlot = 1) =>
  labelsPdf('Labels', [{ label, copies }], startSlot);

function aLabel(fields = {}) {
  const text = {
    name: 'BPC-157',
    dose: '10mg',
    batchCode: 'BPC010K7M2',
    expiryDate: '2027-03-01',
    ...fields,
  };
  return { ...text, url: labelUrl('https://verify.example.com', text.batchCode) };
}

const dotsOf = (image: sharp.Sharp) => image.greyscale().raw().toBuffer();

describe.each(RESOLUTIONS)('at %i dpi', (dpi) => {
  const dots = (millimetres: number) => Math.round((millimetres * dpi) / 25.4);

  test.each(Object.values(LABEL_PRESETS))('$name: the PDF and the PNG lead to the batch', async (stock) => {
    for (const content of [aLabel(), aLabel({ name: LONG_NAME, batchCode: 'Lot #7/α' })]) {
      const label = makeLabel(content, stock, dpi);
      const png = Buffer.from(label.png());
      const [width, height] = stock.size.map(dots);
      expect(await sharp(png).metadata()).toMatchObject({ width, height, density: dpi });
      expect(new Set(await dotsOf(sharp(png)))).toEqual(new Set([0, 255]));
      expect(await readQr(png)).toBe(content.url);
      expect(label.qrMillimetres).toBeGreaterThan(7);
      expect(label.qrMillimetres).toBeLessThan(11.5);

      const [page] = await printPdf(await bytesOf(await pdfOf(label, 1)), dpi);
      const [left, top] = (stock.sheet?.firstLabel ?? [0, 0]).map(dots);
      expect(await readQr(await sharp(page.image).extract({ left, top, width, height }).toBuffer())).toBe(
        content.url,
      );
      const text = page.text.replace(/\s+/g, ' ');
      expect(text).toContain(content.name.slice(0, 11));
      expect(text).toContain(`10mg ${content.batchCode} EXP 03/01/2027 For research use only`);
    }
  });

  test.each(Object.values(LABEL_PRESETS))(
    '$name holds a shop and a storage line beside the same QR code',
    async (stock) => {
      const content = aLabel({ shopName: 'Acme Peptides', storageLine: 'Store at -20°C' });
      const label = makeLabel(content, stock, dpi);

      expect(label.cautions).toEqual([]);
      expect(label.drawing.boxes).toEqual(makeLabel(aLabel(), stock, dpi).drawing.boxes);
      expect(await readQr(Buffer.from(label.png()))).toBe(content.url);
      const text = label.drawing.lines.map((line) => line.text).join(' ');
      for (const piece of ['BPC010K7M2', 'EXP 03/01/2027', 'use only', 'Store at -20°C', 'Acme Peptides'])
        expect(text).toContain(piece);
    },
  );

  test('a Dymo 30330 has no ink in the 5.8 mm that its driver leaves out, whichever end that is', async () => {
    for (const content of [aLabel(), aLabel({ name: LONG_NAME })]) {
      const png = Buffer.from(makeLabel(content, LABEL_PRESETS['dymo-30330'], dpi).png());
      const { width, height } = await sharp(png).metadata();
      const end = dots(5.8);
      for (const left of [0, width - end])
        expect(await dotsOf(sharp(png).extract({ left, top: 0, width: end, height }))).not.toContain(0);
    }
  });

  test('three 54×17 mm labels are exactly three pages of that size, and each QR decodes', async () => {
    const label = makeLabel(aLabel(), LABEL_PRESETS['brother-17x54'], dpi);

    const pages = await printPdf(await bytesOf(await pdfOf(label, 3)), dpi);

    expect(pages).toHaveLength(3);
    for (const { points, image } of pages) {
      expect(points.map((length) => (length / 72) * 25.4)).toEqual([
        expect.closeTo(54, 3),
        expect.closeTo(17, 3),
      ]);
      expect(await readQr(image)).toBe('HTTPS://VERIFY.EXAMPLE.COM/V/BPC010K7M2');
    }
  });
});

test('a sheet of 30 with seven used and 25 to print fills slots 8 to 30, then 1 and 2', async () => {
  const label = makeLabel(aLabel(), LABEL_PRESETS['avery-5160'], 300);

  const pages = await printPdf(await bytesOf(await pdfOf(label, 25, 8)), 80);

  const inkedSlots = async (image: Buffer) => {
    const slots = [];
    for (let index = 0; index < 30; index++) {
      const place = {
        left: 15 + (index % 3) * 220,
        top: 40 + Math.floor(index / 3) * 80,
        width: 210,
        height: 80,
      };
      if ((await dotsOf(sharp(image).extract(place))).includes(0)) slots.push(index + 1);
    }
    return slots;
  };
  expect(pages.map(({ points }) => points)).toEqual([
    [612, 792],
    [612, 792],
  ]);
  expect(await inkedSlots(pages[0].image)).toEqual(Array.from({ length: 23 }, (_, index) => index + 8));
  expect(await inkedSlots(pages[1].image)).toEqual([1, 2]);
});

test('several batches follow each other on a sheet, each as often as asked', async () => {
  const prints = Object.entries({ FIRST: 2, SECOND: 3 }).map(([batchCode, copies]) => ({
    label: makeLabel(aLabel({ batchCode }), LABEL_PRESETS['avery-5160'], 300),
    copies,
  }));

  const pages = await printPdf(await bytesOf(await labelsPdf('Labels', prints, 28)), 40);

  expect(pages.map(({ text }) => text.match(/FIRST|SECOND/g)?.join(' '))).toEqual([
    'FIRST FIRST SECOND',
    'SECOND SECOND',
  ]);
});

test('any label that is made has its whole code and dose, inside its edges and clear of the quiet zone', () => {
  let madeCount = 0;
  const millimetres = fc.integer({ min: 10, max: 70 });
  const name = fc.constantFrom('BPC-157', LONG_NAME, 'W'.repeat(200));
  const batchCode = fc.stringMatching(/^[!-~][ -~]{0,62}[!-~]$/, { size: 'max' });
  const property = fc.property(
    fc.record({ name, batchCode, shopName: name, storageLine: fc.constantFrom('', 'Store at -20°C') }),
    fc.record({ width: millimetres, height: millimetres }),
    fc.constantFrom(...RESOLUTIONS),
    (fields, size, dpi) => {
      const label = orRefusal(() => layOutLabel(aLabel(fields), customStock(size), dpi, FACES));
      if (label instanceof Refusal) return;
      madeCount++;
      const { lines, boxes, width, height } = label.drawing;
      const printedIn = (face) =>
        lines
          .filter((line) => line.face === face)
          .map(({ text }) => text)
          .join('');
      expect(printedIn(FACES.code)).toBe(fields.batchCode);
      expect(printedIn(FACES.text)).toContain('10mg');

      expect(boxes.flatMap(Object.values).every(Number.isInteger)).toBe(true);
      const quiet = 4 * boxes[0].height;
      const right = Math.max(...boxes.map((box) => box.x + box.width)) + quiet;
      const bottom = Math.max(...boxes.map((box) => box.y + box.height)) + quiet;
      expect(
        Math.min(boxes[0].x - quiet, boxes[0].y - quiet, width - right, height - bottom),
      ).toBeGreaterThanOrEqual(0);
      for (const { text, face, size: em, x, y } of lines) {
        expect(x >= right || y - em * 0.8 >= bottom).toBe(true);
        expect(x + face.widthOf(text, em)).toBeLessThan(width);
        expect(y).toBeLessThan(height);
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: 60 });
  expect(madeCount).toBeGreaterThan(20);
});

test('a size that is too small says what it cannot hold', () => {
  const on =
    (width: number, height: number, fields = {}) =>
    () =>
      makeLabel(aLabel(fields), customStock({ width, height }), 203);
  expect(on(40, 7)).toThrow('cannot hold a readable QR code, which needs about 10 mm each way');
  expect(on(14, 13)).toThrow('cannot hold the whole batch code');
  expect(on(25, 13, { batchCode: 'X'.repeat(64) })).toThrow('cannot hold the whole batch code');
});

test('a shortened name, a dense QR code and a name that no font has are each pointed out', async () => {
  const cautionsOf = (fields: object) => makeLabel(aLabel(fields), LABEL_PRESETS['avery-5167'], 300).cautions;
  expect(cautionsOf({ name: 'Thymosin α1' })).toEqual([]);
  expect(cautionsOf({ name: LONG_NAME.repeat(2) })).toEqual([expect.stringContaining('shortened')]);
  expect(cautionsOf({ shopName: LONG_NAME, storageLine: 'Keep cold' })).toEqual([
    expect.stringContaining('no room for the shop'),
  ]);
  expect(cautionsOf({ batchCode: 'lot 2026/06/15 #12' })).toEqual([expect.stringContaining('dense')]);
  expect(cautionsOf({ name: '胸腺肽 🧪' })).toEqual([expect.stringContaining('no font')]);
});

test('a code that no font has is refused, and never printed as another', () => {
  expect(() => makeLabel(aLabel({ batchCode: '批次-甲7' }), LABEL_PRESETS['avery-5160'], 300)).toThrow(
    'This device has no font for “批次甲” in the batch code 批次-甲7',
  );
});

test('bad choices are refused at their fields', () => {
  const choices = {
    size: 'avery-5160',
    dpi: '300',
    width: '',
    height: '20',
    copies: '5',
    startSlot: '31',
  } as const;
  const refusalOf = (changes: object) =>
    orRefusal(() => runOf({ ...choices, ...changes }, stockOf({ ...choices, ...changes })));
  expect(refusalOf({})).toMatchObject({ field: 'startSlot', message: expect.stringContaining('1 to 30') });
  expect(refusalOf({ copies: '2.5' })).toMatchObject({ field: 'copies' });
  expect(refusalOf({ size: 'custom' })).toMatchObject({
    field: 'width',
    message: 'Width must be from 5 to 200 mm',
  });
  expect(refusalOf({ size: 'roll-40x20' })).toEqual({ copies: 5, startSlot: 1 });
});
