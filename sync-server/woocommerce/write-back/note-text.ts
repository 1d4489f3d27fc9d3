import { verdictOf, type Verdict } from '#shared-types/batches/verdict.ts';
import { slipPath } from '#shared-types/orders/slip-url.ts';
import { isReplacement } from '#shared-types/packing/allocation.ts';
import type { Parcel } from '#shared-types/packing/parcel.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import { naturalOrder } from '#shared-types/search/natural-order.ts';
import { configuredPublicUrl, type Settings } from '#shared-types/settings/settings.ts';
import { dateIn } from '#shared-types/values/calendar-date.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { markerText, type Marker } from './marker.ts';

/** A note cannot be edited, so it never calls a batch good. The link tells how each stands on the day. */
const CAVEATS: Record<Verdict, string> = {
  recalled: 'recalled',
  rejected: 'did not pass review',
  expired: 'expired',
  failed_test: 'failed a lab test',
  unreleased: 'not yet released',
  verified: '',
};

/**
 * An order's note, as the HTML that the store takes. A customer may read it, so it holds only what the order's public
 * page does. It gives no quantities, which can change while the batches do not.
 */
export function noteText(parcel: Parcel, settings: Settings, marker: Marker, now: Date): string {
  const today = dateIn(settings.timeZone, now);
  const batches = [...groupBy(parcel.allocations, ({ batchId }) => batchId)].flatMap(([id, allocations]) => {
    const packed = parcel.batchOf(id);
    if (!packed) return [];
    const remarks = [
      allocations.every(isReplacement) && 'replacement',
      CAVEATS[verdictOf(packed.batch, packed.isRecalled, today)],
    ].filter(Boolean);
    const remark = remarks.length > 0 ? ` (${remarks.join(', ')})` : '';
    return escaped(`${productName(packed.peptide)}: batch ${packed.batch.batchCode}${remark}`);
  });
  const publicUrl = configuredPublicUrl(settings);
  const link = publicUrl && escaped(publicUrl + slipPath(parcel.order.slipToken));
  return [
    marker.count === 1
      ? 'Batches packed for this order:'
      : 'The batches for this order have changed. This list replaces the earlier one:',
    ...batches.sort(naturalOrder),
    ...(link
      ? [`Each batch's status, and any certificate of analysis (COA): <a href="${link}">${link}</a>`]
      : []),
    `Ref. ${markerText(marker)}`,
  ].join('\n');
}

/** WordPress drops backslashes, and some themes run what stands in square brackets. */
function escaped(text: string): string {
  return text.replace(/[&<>"\\[\]]/g, (character) => `&#${character.charCodeAt(0)};`);
}
