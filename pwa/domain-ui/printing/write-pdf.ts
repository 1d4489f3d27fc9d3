import fontkit from '@pdf-lib/fontkit';
import * as pdf from 'pdf-lib';
import { BOLD_STROKE, type Drawing } from './drawing.ts';
import { FONT_FEATURES, type Typeface } from './typeface.ts';

export const POINTS_PER_INCH = 72;
/** For text in the device's fonts, which a page cannot embed. At 10 points this is about 700 dpi. */
const TRACED_DOTS_PER_EM = 96;

export interface PrintedPage {
  /** In the drawings' units, as are the positions. */
  width: number;
  height: number;
  places: { drawing: Drawing; x: number; y: number }[];
}

/** A PDF at true size. A drawing is stored once, however often it is placed. */
export async function writePdf(title: string, pages: PrintedPage[], unitsPerInch: number): Promise<Blob> {
  const document = await pdf.PDFDocument.create({ updateMetadata: false });
  document.registerFontkit(fontkit);
  document.setTitle(title);
  document.catalog.getOrCreateViewerPreferences().setPrintScaling(pdf.PrintScaling.None);

  const fonts = new Map<Typeface, pdf.PDFFont>();
  const forms = new Map<Drawing, pdf.PDFRef>();
  const scale = POINTS_PER_INCH / unitsPerInch;
  for (const { width, height, places } of pages) {
    const page = document.addPage([width * scale, height * scale]);
    for (const { drawing, x, y } of places) {
      const form = forms.get(drawing) ?? (await embedDrawing(document, drawing, fonts));
      forms.set(drawing, form);
      page.pushOperators(
        pdf.pushGraphicsState(),
        pdf.concatTransformationMatrix(scale, 0, 0, -scale, x * scale, (height - y) * scale),
        pdf.drawObject(page.node.newXObject('Drawing', form)),
        pdf.popGraphicsState(),
      );
    }
  }
  return new Blob([new Uint8Array(await document.save())], { type: 'application/pdf' });
}

async function embedDrawing(
  document: pdf.PDFDocument,
  { width, height, boxes, lines }: Drawing,
  fonts: Map<Typeface, pdf.PDFFont>,
): Promise<pdf.PDFRef> {
  const traced = lines.map((line) => line.face.traced(line, TRACED_DOTS_PER_EM / line.size));
  const operators = [
    // One path, so that no seam shows between the rows of a QR code.
    ...[...boxes, ...traced.flatMap((dots) => dots ?? [])].map((box) =>
      pdf.rectangle(box.x, box.y, box.width, box.height),
    ),
    pdf.fill(),
    pdf.setLineJoin(pdf.LineJoinStyle.Round),
  ];
  const usedFonts: Record<string, pdf.PDFRef> = {};
  for (const { text, face, size, isBold, x, y } of lines.filter((_, index) => !traced[index])) {
    const font =
      fonts.get(face) ??
      (await document.embedFont(face.bytes, { subset: true, features: { ...FONT_FEATURES } }));
    fonts.set(face, font);
    usedFonts[font.name] = font.ref;
    operators.push(
      pdf.setLineWidth(size * BOLD_STROKE),
      pdf.beginText(),
      pdf.setTextRenderingMode(isBold ? pdf.TextRenderingMode.FillAndOutline : pdf.TextRenderingMode.Fill),
      pdf.setFontAndSize(font.name, size),
      pdf.setTextMatrix(1, 0, 0, -1, x, y),
      pdf.showText(font.encodeText(text)),
      pdf.endText(),
    );
  }
  const { context } = document;
  return context.register(
    context.formXObject(operators, { BBox: [0, 0, width, height], Resources: { Font: usedFonts } }),
  );
}
