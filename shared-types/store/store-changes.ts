import { calledOffAs, isUnpaid, shipToOf, statusLabel } from '../packing/packing-status.ts';
import { titleOf, vialsOf } from '../product-matching/line-text.ts';
import { counted } from '../values/words.ts';
import { describeRefund } from './refunds.ts';
import type { Ordered, StoreDetails } from './store-order.ts';

export function orderedIn(details: StoreDetails): Ordered {
  const { firstName, lastName, address1, address2, city, state, postcode, country } = shipToOf(details);
  const address = [`${firstName} ${lastName}`.trim(), address1, address2, city, state, postcode, country];
  return {
    status: details.status,
    refundedCents: details.refundedCents,
    shipTo: address1 === '' ? '' : address.filter(Boolean).join(', '),
    lines: details.lines.map((line) => ({
      id: line.id,
      name: line.name,
      attributes: line.attributes,
      vials: vialsOf(line),
    })),
  };
}

/** For vials that were recorded before the store's order arrived: a refund or a failed payment counts as a change. */
export function orderedIfUnseen(details: StoreDetails): Ordered {
  return { ...orderedIn(details), status: 'pending', refundedCents: 0 };
}

/** What to remember of the order that a parcel was packed for. Null while the store's order says the same. */
export function unlessUnchanged(packedFor: Ordered, details: StoreDetails): Ordered | null {
  return calledOffAs(details.status) || changesSince(packedFor, details).length > 0 ? packedFor : null;
}

/**
 * What the store has done to an order that whoever packed it must hear of, from what to what. `scaleOf` gives a line's
 * real vials for each that its title counts, which differ for a linked kit or bundle.
 */
export function changesSince(
  was: Ordered,
  details: StoreDetails,
  scaleOf = (_lineId: number): number => 1,
): string[] {
  const scaled = (lines: Ordered['lines']): Ordered['lines'] =>
    lines.map((line) => ({ ...line, vials: Math.round(line.vials * scaleOf(line.id)) }));
  const now = orderedIn(details);
  const refund = now.refundedCents - was.refundedCents;
  const isNowUnpaid = now.status === 'failed' || (isUnpaid(now.status) && !isUnpaid(was.status));
  const changes = [
    isNowUnpaid &&
      now.status !== was.status &&
      (now.status === 'failed'
        ? 'its payment failed'
        : `its status went from ${statusLabel(was.status)} to ${statusLabel(now.status)}`),
    refund > 0 && !calledOffAs(now.status) && describeRefund(refund, details.currency),
    ...(calledOffAs(now.status) ? [] : lineChanges(scaled(was.lines), scaled(now.lines))),
    // Removing personal data empties the address, which is not a change of address.
    was.shipTo &&
      now.shipTo &&
      was.shipTo !== now.shipTo &&
      `its address went from “${was.shipTo}” to “${now.shipTo}”`,
  ];
  return changes.filter((change): change is string => Boolean(change));
}

function lineChanges(before: Ordered['lines'], after: Ordered['lines']): string[] {
  const described = (line: Ordered['lines'][number]): string => `${line.vials} × “${titleOf(line)}”`;
  const changes = before.flatMap((was) => {
    const now = after.find(({ id }) => id === was.id);
    if (!now) return `${described(was)} was removed`;
    // Plugins add attributes of their own.
    if (now.name !== was.name || was.attributes.some((attribute) => !now.attributes.includes(attribute)))
      return `${described(was)} became ${described(now)}`;
    return now.vials === was.vials
      ? []
      : `“${titleOf(now)}” went from ${counted(was.vials, 'vial')} to ${now.vials}`;
  });
  const added = after.filter(({ id }) => !before.some((was) => was.id === id));
  return [...changes, ...added.map((line) => `${described(line)} was added`)];
}
