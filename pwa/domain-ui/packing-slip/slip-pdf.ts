import { slipUrl } from '#shared-types/orders/slip-url.ts';
import type { Typefaces } from '../printing/typeface.ts';
import { POINTS_PER_INCH, writePdf } from '../printing/write-pdf.ts';
import type { SlipContent } from './slip-content.ts';
import { layOutSlip } from './slip-layout.ts';

export function slipPdf(content: SlipContent, publicUrl: string, faces: Typefaces): Promise<Blob> {
  const { orderNumber, slipToken } = content.order;
  const pages = layOutSlip(content, slipUrl(publicUrl, slipToken), faces).map((drawing) => ({
    width: drawing.width,
    height: drawing.height,
    places: [{ drawing, x: 0, y: 0 }],
  }));
  return writePdf(`Packing slip for order ${orderNumber}`, pages, POINTS_PER_INCH);
}
