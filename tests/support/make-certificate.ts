import { PDFDocument, StandardFonts, type PDFPage } from 'pdf-lib';
import QRCode from 'qrcode';

/** Each is printed as it is given. One that is left out is not printed. */
export interface CertificateFacts {
  lab?: string;
  product?: string;
  /** Such as "10 mg". */
  dose?: string;
  lot?: string;
  reportNumber?: string;
  /** Such as "2026-03-14". */
  date?: string;
  /** Such as "99.53%". */
  purity?: string;
  /** Such as "10.2 mg". */
  content?: string;
  endotoxin?: string;
  heavyMetals?: string;
  /** The text of its QR code. */
  qr?: string;
}

/** Lines of text from the top of a page. A `|` moves on to the next column, and a leading `#` makes a heading. */
export interface Sheet {
  lines: string[];
  qr?: string;
}

const COLUMN_WIDTH = 135;

/** A PDF with one certificate to a page, from a lab that does not exist. */
export function makeCertificate(...certificates: CertificateFacts[]): Promise<Buffer> {
  return makePdf(...certificates.map(sheetOf));
}

export function sheetOf(facts: CertificateFacts): Sheet {
  const rows = (values: Record<string, string | undefined>): string[] =>
    Object.entries(values).flatMap(([label, value]) => (value ? `${label}|${value}` : []));
  return {
    qr: facts.qr,
    lines: [
      `#${facts.lab ?? 'Larkfield Analytical'}`,
      '#Certificate of Analysis',
      ...rows({
        'Report number:': facts.reportNumber,
        'Report date:': facts.date,
        'Product:': facts.product,
        'Label claim:': facts.dose,
        'Lot:': facts.lot,
      }),
      '',
      'Test|Method|Result',
      ...rows({
        'Purity|HPLC-UV': facts.purity,
        'Net content|HPLC-UV': facts.content,
        'Endotoxin|LAL': facts.endotoxin,
        'Heavy metals|ICP-MS': facts.heavyMetals,
      }),
    ],
  };
}

export async function makePdf(...sheets: Sheet[]): Promise<Buffer> {
  // Without the time in it, the same facts make the same file.
  const document = await PDFDocument.create({ updateMetadata: false });
  const font = await document.embedFont(StandardFonts.Helvetica);
  for (const { lines, qr } of sheets) {
    const page = document.addPage([612, 792]);
    for (const [row, line] of lines.entries()) {
      const size = line.startsWith('#') ? 16 : 9;
      for (const [column, text] of line.replace(/^#/, '').split('|').entries())
        page.drawText(text, { x: 36 + column * COLUMN_WIDTH, y: 750 - row * 18, size, font });
    }
    if (qr) await drawQr(page, qr);
  }
  return Buffer.from(await document.save());
}

async function drawQr(page: PDFPage, text: string): Promise<void> {
  const picture = await page.doc.embedPng(await QRCode.toBuffer(text));
  page.drawImage(picture, { x: 480, y: 40, width: 90, height: 90 });
}
