import { slipUrl } from '#shared-types/orders/slip-url.ts';
import type { Typefaces } from '../printing/typeface.ts';
import { POINTS_PER_INCH, writePdf } from '../printing/write-pdf.ts';
import type { SlipContent } from './slip-content.ts';
import { layOutSlip } from './slip-layout.ts';

interface MadeSlip {
  pdf: Blob;
  /** The texts that print with a “?” for some character. */
  unprintable: string[];
}

export async function makeSlip(content: SlipContent, publicUrl: string, faces: Typefaces): Promise<MadeSlip> {
  const { orderNumber, slipToken } = content.order;
  const drawings = layOutSlip(content, slipUrl(publicUrl, slipToken), faces);
  const pages = drawings.map((drawing) => ({
    width: drawing.width,
    height: drawing.height,
    places: [{ drawing, x: 0, y: 0 }],
  }));
  return {
    pdf: await writePdf(`Packing slip for order ${orderNumber}`, pages, POINTS_PER_INCH),
    unprintable: drawings.flatMap(({ unprintable }) => unprintable),
  };
}
