import { PDFDocument } from 'pdf-lib';
import QRCode from 'qrcode';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { emptyCertificate } from '#pwa/certificates/certificate.ts';
import { MAX_BYTES, MAX_PAGES, PROBLEMS } from '#pwa/certificates/problems.ts';
import { drawSampleCoa } from '#sync-server/demo/sample-coa.ts';
import { makeCertificate, makePdf, sheetOf } from '../support/make-certificate.ts';
import { lockPdf } from './locked-pdf.ts';
import { readInNode } from './node-tools.ts';

const LINK = 'https://lab.example/verify?key=7QX2';
const FACTS = {
  lab: 'Quillon Labs',
  product: 'BPC-157',
  dose: '10 mg',
  lot: 'B-2611',
  reportNumber: 'Q-1001',
  date: '2026-03-14',
  purity: '99.53%',
  content: '10.2 mg',
  endotoxin: '<0.5 EU/mg',
  heavyMetals: 'Not detected',
  qr: LINK,
};

test('a certificate is read whole', async () => {
  expect(await readInNode(await makeCertificate(FACTS))).toEqual({
    certificates: [
      {
        lab: 'Quillon Labs',
        reportNumber: 'Q-1001',
        product: 'BPC-157',
        labelledDose: { value: 10, unit: 'mg' },
        lot: 'B-2611',
        otherLots: [],
        reportDate: '2026-03-14',
        purity: [99.53],
        netContentMg: [10.2],
        endotoxin: '<0.5 EU/mg',
        heavyMetals: 'Not detected',
        verifyUrl: LINK,
        purityText: '99.53%',
        netContentText: '10.2 mg',
        marks: {},
        page: 1,
      },
    ],
  });
});

test("the demo's certificates are read", async () => {
  const pdf = await drawSampleCoa('KPV 10mg', {
    batchCode: 'KPV-2611-A',
    labName: 'Example Analytical Laboratory',
    labReportNumber: 'EX-48213',
    labResultsDate: '2026-03-24',
    manufactureDate: '2026-02-01',
    expiryDate: '2028-02-01',
    purity: { result: '93.41%', pass: false },
    netContent: { result: '10.21 mg', pass: true },
    endotoxin: { result: '< 0.5 EU/vial', pass: true },
    heavyMetal: { result: 'Not detected', pass: true },
  } as Parameters<typeof drawSampleCoa>[1]);
  expect((await readInNode(pdf)).certificates).toMatchObject([
    {
      lab: 'Example Analytical Laboratory',
      reportNumber: 'EX-48213',
      product: 'KPV',
      labelledDose: { value: 10, unit: 'mg' },
      lot: 'KPV-2611-A',
      reportDate: '2026-03-24',
      purityText: '93.41%',
      netContentText: '10.21 mg',
      endotoxin: '< 0.5 EU/vial',
      heavyMetals: 'Not detected',
      marks: { purity: 'failed', netContent: 'passed', endotoxin: 'passed', heavyMetal: 'passed' },
    },
  ]);
});

describe('a QR code', () => {
  const pictureOf = async (text: string) =>
    sharp(await QRCode.toBuffer(text)).extend({ top: 900, left: 600, background: '#fff' });

  test.each(['png', 'jpeg', 'webp', 'gif'] as const)('gives the link of a %s picture', async (format) => {
    expect(await readInNode(await (await pictureOf(LINK)).toFormat(format).toBuffer())).toEqual({
      certificates: [{ ...emptyCertificate(1), verifyUrl: LINK }],
      problem: PROBLEMS.noText,
    });
  });

  test.each([
    ['https://lab.example/tests/77427_VPEK', 'https://lab.example/tests/77427_VPEK', '77427'],
    ['https://lab.example/v?report=Q-1001&key=9', 'https://lab.example/v?report=Q-1001&key=9', 'Q-1001'],
    ['lab.example/SHOP2606160666.pdf', 'https://lab.example/SHOP2606160666.pdf', null],
  ])('that reads %s gives a report number only if it is sure', async (text, verifyUrl, reportNumber) => {
    const { certificates } = await readInNode(await (await pictureOf(text)).toBuffer());
    expect(certificates).toMatchObject([{ verifyUrl, reportNumber }]);
  });

  test.each(['javascript:alert(1)', 'B-2611', 'https://name:word@lab.example/'])(
    'that reads %s is no link',
    async (qr) => {
      expect((await readInNode(await makeCertificate({ ...FACTS, qr }))).certificates).toMatchObject([
        { verifyUrl: null },
      ]);
    },
  );

  test('gives one certificate for each link in a scan', async () => {
    const scan = await makePdf(...[LINK, LINK, `${LINK}B`].map((qr) => ({ lines: [], qr })));
    expect(await readInNode(scan)).toMatchObject({
      certificates: [
        { page: 1, verifyUrl: LINK },
        { page: 3, verifyUrl: `${LINK}B` },
      ],
      problem: PROBLEMS.noText,
    });
  });
});

describe('a difficult file', () => {
  test('that is locked against editing is read', async () => {
    const locked = await lockPdf(await makeCertificate(FACTS));
    await expect(PDFDocument.load(locked)).rejects.toThrow('encrypted');
    expect((await readInNode(locked)).certificates).toMatchObject([{ purity: [99.53], verifyUrl: LINK }]);
  });

  test('with too many pages has its first ones read', async () => {
    const sheets = Array.from({ length: 1000 }, () => sheetOf({ ...FACTS, qr: undefined }));
    sheets[MAX_PAGES] = sheetOf({ ...FACTS, lot: 'B-2612' });
    expect(await readInNode(await makePdf(...sheets))).toMatchObject({
      certificates: [{ lot: 'B-2611' }],
      problem: PROBLEMS.tooManyPages,
    });
  });

  const png = () => QRCode.toBuffer(LINK);

  test.each<[string, () => Promise<Buffer> | Buffer, string]>([
    ['needs a password', async () => lockPdf(await makeCertificate(FACTS), 'secret'), PROBLEMS.locked],
    ['is cut short', async () => (await makeCertificate(FACTS)).subarray(0, 400), PROBLEMS.damaged],
    ['only starts like a PDF', () => Buffer.from('%PDF-1.7\nnothing'), PROBLEMS.damaged],
    ['is half a picture', async () => (await png()).subarray(0, 100), PROBLEMS.damaged],
    ['is empty', () => Buffer.alloc(0), PROBLEMS.wrongType],
    ['is a web page', () => Buffer.from('<html>Please sign in</html>'), PROBLEMS.wrongType],
    ['is huge', () => Buffer.alloc(MAX_BYTES + 1, '%PDF-1.7\n'), PROBLEMS.tooLarge],
    [
      'claims billions of pixels',
      async () => (await png()).fill(Buffer.of(0, 1, 0, 0), 16, 24),
      PROBLEMS.tooManyPixels,
    ],
    ['is a blank scan', () => makePdf({ lines: [] }), PROBLEMS.noText],
    [
      'is a letter',
      () => makePdf({ lines: ['Dear customer,', 'Your parcel has left.', 'Thank you'] }),
      PROBLEMS.nothingFound,
    ],
  ])('that %s says so', async (_, make, problem) => {
    expect(await readInNode(await make())).toEqual({ certificates: [], problem });
  });
});
