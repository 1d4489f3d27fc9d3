import { degrees, PDFDocument, rgb, StandardFonts, type PDFPageDrawTextOptions } from 'pdf-lib';
import type { Batch } from '#shared-types/batches/batch.ts';
import { failedTests, LAB_TEST_LABELS, type LabTestName } from '#shared-types/batches/lab-tests.ts';
import { testsIn } from '#shared-types/lab-reports/lab-report.ts';
import { SHOP } from './catalogue.ts';
import type { LabWork } from './lab-work.ts';

const METHODS: Record<LabTestName, [method: string, limit: string]> = {
  purity: ['HPLC-UV', 'At least 95.0%'],
  netContent: ['HPLC assay', 'At least 90% of label'],
  endotoxin: ['LAL', 'Under 5 EU/vial'],
  heavyMetal: ['ICP-MS', 'Under 10 ppm'],
};

const [LEFT, WIDTH] = [54, 504];
const NAVY = rgb(0.08, 0.16, 0.4);
const GREY = rgb(0.4, 0.42, 0.47);
const PALE = rgb(0.93, 0.94, 0.97);
const WHITE = rgb(1, 1, 1);
const GREEN = rgb(0.05, 0.45, 0.15);
const RED = rgb(0.72, 0.1, 0.1);

type Subject = LabWork & Pick<Batch, 'batchCode' | 'manufactureDate' | 'expiryDate'>;

/** One Letter page that looks like a lab's, and says plainly that it is not. */
export async function drawSampleCoa(product: string, batch: Subject): Promise<Buffer> {
  const document = await PDFDocument.create();
  document.setTitle(`Sample certificate of analysis, batch ${batch.batchCode}`);
  const regular = await document.embedFont(StandardFonts.Helvetica);
  const bold = { font: await document.embedFont(StandardFonts.HelveticaBold) };
  const page = document.addPage([612, 792]);
  const write = (text: string, x: number, y: number, style: PDFPageDrawTextOptions = {}): void =>
    page.drawText(text, { x: LEFT + x, y, size: 10, font: regular, ...style });

  page.drawRectangle({ x: 0, y: 702, width: 612, height: 90, color: NAVY });
  write('Certificate of Analysis', 0, 746, { ...bold, size: 24, color: WHITE });
  write(`${batch.labName}  |  Report ${batch.labReportNumber}`, 0, 724, { size: 11, color: WHITE });
  write('SAMPLE. Made up for a demonstration: no laboratory tested this batch.', 0, 676, {
    ...bold,
    color: RED,
  });

  const facts = Object.entries({
    Product: product,
    Batch: batch.batchCode,
    Client: SHOP.shopName,
    Manufactured: batch.manufactureDate,
    Expires: batch.expiryDate,
    Reported: batch.labResultsDate,
  });
  for (const [index, [label, value]] of facts.entries()) {
    const [x, y] = [(index % 3) * 180, 640 - Math.floor(index / 3) * 42];
    write(label, x, y, { size: 9, color: GREY });
    write(value, x, y - 15, { ...bold, size: 12 });
  }

  const writeRow = (cells: string[], y: number, style = {}): void =>
    cells.forEach((cell, index) => write(cell, [8, 110, 210, 340, 446][index] ?? 0, y, style));
  page.drawRectangle({ x: LEFT, y: 528, width: WIDTH, height: 24, color: PALE });
  writeRow(['Test', 'Method', 'Specification', 'Result', 'Outcome'], 536, bold);
  for (const [index, name] of testsIn(batch).entries()) {
    const y = 510 - index * 28;
    const { result, pass } = batch[name];
    writeRow([LAB_TEST_LABELS[name], ...METHODS[name], result], y);
    write(pass ? 'PASS' : 'FAIL', 446, y, { ...bold, color: pass ? GREEN : RED });
    page.drawRectangle({ x: LEFT, y: y - 10, width: WIDTH, height: 1, color: PALE });
  }

  const conforms = failedTests(batch).length === 0;
  if (testsIn(batch).includes('purity')) {
    write('Chromatogram, 220 nm', 0, 384, bold);
    page.drawRectangle({ x: LEFT, y: 180, width: WIDTH, height: 192, borderColor: GREY, borderWidth: 0.5 });
    page.drawSvgPath(chromatogram(batch.purity.pass), { x: LEFT, y: 192, borderColor: NAVY, borderWidth: 1 });
    for (let minute = 0; minute <= 20; minute += 5)
      write(`${minute} min`, (minute / 20) * (WIDTH - 26), 166, { size: 8, color: GREY });
  }
  write(`Conclusion: the sample ${conforms ? 'meets' : 'does not meet'} the specification.`, 0, 124, {
    ...bold,
    size: 12,
  });
  write('For research purposes only. Not for human consumption.', 0, 60, { size: 9, color: GREY });
  write('SAMPLE', 80, 200, { ...bold, size: 120, color: RED, opacity: 0.09, rotate: degrees(38) });
  return Buffer.from(await document.save());
}

/** An SVG path: one main peak, and small ones for impurities. */
function chromatogram(isPure: boolean): string {
  const peaks = [
    { at: 52, height: 5 },
    { at: 214, height: isPure ? 2 : 22 },
    { at: 246, height: 164 },
    { at: 290, height: isPure ? 1.5 : 12 },
  ];
  const points = Array.from({ length: WIDTH + 1 }, (_, x) => {
    const y = peaks.reduce((sum, { at, height }) => sum + height * Math.exp(-((x - at) ** 2) / 24), 0);
    return `${x},${(-y).toFixed(1)}`;
  });
  return `M${points.join(' L')}`;
}
