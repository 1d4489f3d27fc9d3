import type { Typefaces } from '../printing/typeface.ts';
import { writePdf } from '../printing/write-pdf.ts';
import { layOutLabel, type Label, type LabelContent } from './label-layout.ts';
import {
  cornerOf,
  MM_PER_INCH,
  slotsByPage,
  toDots,
  type LabelStock,
  type PrintRun,
  type Resolution,
} from './label-stock.ts';
import { rasterise } from './rasterise.ts';
import { writePng } from './write-png.ts';

export interface MadeLabel extends Label {
  /** One label, with a pixel for each printer dot. */
  png: Uint8Array<ArrayBuffer>;
  pdf(run: PrintRun): Promise<Blob>;
}

/** Throws a `Refusal` if the size cannot hold the label. */
export type LabelMaker = (content: LabelContent, stock: LabelStock, dpi: Resolution) => MadeLabel;

export function labelMaker(faces: Typefaces): LabelMaker {
  return (content, stock, dpi) => {
    const label = layOutLabel(content, stock, dpi, faces);
    return {
      ...label,
      png: writePng(rasterise(label.drawing), label.drawing.width, dpi),
      pdf: (run) => labelPdf(`Labels for batch ${content.batchCode}`, label, run),
    };
  };
}

function labelPdf(title: string, { stock, dpi, drawing }: Label, run: PrintRun): Promise<Blob> {
  // The page keeps its true size, which need not be whole dots. Each label starts on a whole one.
  const [width, height] = stock.sheet?.size ?? stock.size;
  const pages = slotsByPage(stock, run).map((slots) => ({
    width: (width * dpi) / MM_PER_INCH,
    height: (height * dpi) / MM_PER_INCH,
    places: slots.map((slot) => {
      const [x, y] = toDots(cornerOf(stock.sheet, slot), dpi);
      return { drawing, x, y };
    }),
  }));
  return writePdf(title, pages, dpi);
}
