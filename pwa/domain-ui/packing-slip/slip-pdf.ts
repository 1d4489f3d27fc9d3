import { slipUrl } from '#shared-types/orders/slip-url.ts';
import { writePages, type MadePdf } from '../printing/letter-page.ts';
import type { Typefaces } from '../printing/typeface.ts';
import type { SlipContent } from './slip-content.ts';
import { layOutSlip } from './slip-layout.ts';

/** One PDF, in which each slip starts a page. */
export function makeSlips(slips: SlipContent[], publicUrl: string, faces: Typefaces): Promise<MadePdf> {
  const [first, another] = slips;
  return writePages(
    another ? 'Packing slips' : `Packing slip for order ${first?.order.orderNumber}`,
    slips.flatMap((slip) => layOutSlip(slip, slipUrl(publicUrl, slip.order.slipToken), faces)),
  );
}
