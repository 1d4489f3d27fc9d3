import { emptyCertificate, type Certificate, type FileReading } from './certificate.ts';
import { kindOf } from './file-kind.ts';
import { PdfFile, type Pixels } from './pdf/pdf-file.ts';
import type { Pdfium } from './pdf/pdfium.ts';
import { MAX_PAGES, problemOf, PROBLEMS } from './problems.ts';
import { linesOf, type Line } from './rules/layout.ts';
import { linkAmong, reportNumberIn } from './rules/links.ts';
import { readPages } from './rules/read-pages.ts';

/** What a browser and Node each do in their own way. */
export interface Tools {
  pdfium(): Promise<Pdfium>;
  /** A picture on white, scaled so that its long side has that many pixels. */
  pixelsOf(picture: Uint8Array<ArrayBuffer>, longSide: number): Promise<Pixels>;
  /** The texts of the QR codes in it. */
  codesIn(pixels: Pixels): Promise<string[]>;
}

/** Each size finds codes that the others miss. */
const LONG_SIDES = [1600, 2600, 3600];

/** `onText` gets what a PDF's text says before the slower search for QR codes, in case that runs out of time. */
export async function readBytes(
  bytes: Uint8Array<ArrayBuffer>,
  tools: Tools,
  onText?: (reading: FileReading) => void,
): Promise<FileReading> {
  try {
    if (kindOf(bytes) === 'picture') return await readPicture(bytes, tools);
    const pdf = new PdfFile(await tools.pdfium(), bytes);
    return await readPdf(pdf, tools, onText).finally(() => pdf.close());
  } catch (error) {
    return { certificates: [], problem: problemOf(error) };
  }
}

async function readPicture(bytes: Uint8Array<ArrayBuffer>, tools: Tools): Promise<FileReading> {
  const link = await findLink(tools, null, (longSide) => tools.pixelsOf(bytes, longSide));
  return { certificates: link ? [certificateAt(link, 1)] : [], problem: PROBLEMS.noText };
}

async function readPdf(
  pdf: PdfFile,
  tools: Tools,
  onText?: (reading: FileReading) => void,
): Promise<FileReading> {
  const pages = Array.from({ length: Math.min(pdf.pageCount, MAX_PAGES) }, (_, index) =>
    linesOf(pdf.glyphsOf(index + 1)),
  );
  const certificates = readPages(pages);
  const problem = problemWith(pdf, pages, certificates);
  const reading = (): FileReading => ({
    certificates: certificates.toSorted((a, b) => a.page - b.page),
    ...(problem && { problem }),
  });
  onText?.(reading());

  for (const [index, lines] of pages.entries()) {
    const page = index + 1;
    const starting = certificates.find((certificate) => certificate.page === page);
    if (!starting && !isScan(lines) && (page > 1 || certificates.length > 0)) continue;
    // A page that cannot be drawn must not cost the text that was read.
    const link = await findLink(tools, starting?.reportNumber ?? null, (longSide) =>
      pdf.draw(page, longSide),
    ).catch(() => null);
    if (!link) continue;
    if (starting) starting.verifyUrl = link;
    else if (!certificates.some(({ verifyUrl }) => verifyUrl === link))
      certificates.push(certificateAt(link, page));
    onText?.(reading());
  }
  return reading();
}

function problemWith(pdf: PdfFile, pages: Line[][], certificates: Certificate[]): string | undefined {
  if (pdf.pageCount > MAX_PAGES) return PROBLEMS.tooManyPages;
  if (certificates.length > 0) return undefined;
  return pages.every(isScan) ? PROBLEMS.noText : PROBLEMS.nothingFound;
}

/** A scan may still have a page number or a stamp as text. */
function isScan(lines: Line[]): boolean {
  return lines.length < 3;
}

async function findLink(
  tools: Tools,
  reportNumber: string | null,
  draw: (longSide: number) => Pixels | Promise<Pixels>,
): Promise<string | null> {
  for (const longSide of LONG_SIDES) {
    const link = linkAmong(await tools.codesIn(await draw(longSide)), reportNumber);
    if (link) return link;
  }
  return null;
}

function certificateAt(link: string, page: number): Certificate {
  return { ...emptyCertificate(page), verifyUrl: link, reportNumber: reportNumberIn(link) };
}
