import type { Typefaces } from '../printing/typeface.ts';
import { writePdf } from '../printing/write-pdf.ts';
import { layOutLabel, type Label, type LabelContent } from './label-layout.ts';
import {
  cornerOf,
  MM_PER_INCH,
  slotsByPage,
  toDots,
  type LabelStock,
  type Resolution,
} from './label-stock.ts';
import { rasterise } from './rasterise.ts';
import { writePng } from './write-png.ts';

export interface MadeLabel extends Label {
  /** One label, with a pixel for each printer dot. */
  png(): Uint8Array<ArrayBuffer>;
}

/** Throws a `Refusal` if the size cannot hold the label. */
export type LabelMaker = (content: LabelContent, stock: LabelStock, dpi: Resolution) => MadeLabel;

export function labelMaker(faces: Typefaces): LabelMaker {
  return (content, stock, dpi) => {
    const label = layOutLabel(content, stock, dpi, faces);
    let png: Uint8Array<ArrayBuffer> | undefined;
    return { ...label, png: () => (png ??= writePng(rasterise(label.drawing), label.drawing.width, dpi)) };
  };
}

/** So many copies of each label in turn, with no gap between them. All are for one stock and one printer. */
export function labelsPdf(
  title: string,
  prints: { label: Label; copies: number }[],
  startSlot: number,
): Promise<Blob> {
  const labels = prints.flatMap(({ label, copies }) => Array.from({ length: copies }, () => label));
  const { stock, dpi } = labels[0] as Label;
  // The page keeps its true size, which need not be whole dots. Each label starts on a whole one.
  const [width, height] = stock.sheet?.size ?? stock.size;
  let placedCount = 0;
  const pages = slotsByPage(stock, { copies: labels.length, startSlot }).map((slots) => ({
    width: (width * dpi) / MM_PER_INCH,
    height: (height * dpi) / MM_PER_INCH,
    places: slots.map((slot) => {
      const [x, y] = toDots(cornerOf(stock.sheet, slot), dpi);
      return { drawing: (labels[placedCount++] as Label).drawing, x, y };
    }),
  }));
  return writePdf(title, pages, dpi);
}
