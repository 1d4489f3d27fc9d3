import { Refusal } from '#shared-types/commands/refusal.ts';
import { isLive, type RowSource } from '#shared-types/commands/row-source.ts';
import { notFound } from '#shared-types/commands/transaction.ts';
import { followOrder } from '#shared-types/orders/find-order.ts';
import type { Order } from '#shared-types/orders/order.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import { isWrongFor, orderProblems, type OrderProblem } from '#shared-types/packing/order-problems.ts';
import { readParcel, type Parcel } from '#shared-types/packing/parcel.ts';
import { openProblems, parcelItemId } from '#shared-types/packing/review-orders.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import { titleOf, vialsOf } from '#shared-types/product-matching/line-text.ts';
import { naturalOrder } from '#shared-types/search/natural-order.ts';
import { readSettings } from '#shared-types/settings/read-settings.ts';
import type { CalendarDate } from '#shared-types/values/calendar-date.ts';

export interface SlipRow {
  /** Empty on the further batches of a store line that was split. */
  item: string;
  /** How many vials the store's line asked for. */
  ordered?: number;
  packed?: { batchCode: string; expiryDate: CalendarDate; quantity: number };
}

export interface SlipContent {
  shopName: string;
  supportEmail: string;
  order: Order;
  rows: SlipRow[];
  /** For whoever prints it. They are not on the slip. */
  problems: OrderProblem[];
}

/** The store's lines in their order, each with its batches, and then whatever else is in the parcel, by its own name. */
export async function readSlipContent(source: RowSource, orderId: string): Promise<SlipContent> {
  const order = await followOrder(source, orderId);
  if (!order || !isLive(order)) throw new Refusal('not_found', notFound('orders'));
  const parcel = await readParcel(source, order);
  const others = [...parcel.progress.extras];

  const rows: SlipRow[] = [];
  for (const each of parcel.progress.lines) {
    const strays = each.parts.filter((part) => isWrongFor(each, part, parcel));
    others.push(...strays);
    const [first, ...more] = packedRows(
      parcel,
      each.parts.filter((part) => !strays.includes(part)),
    );
    rows.push(
      { ...first, item: titleOf(each.line), ordered: vialsOf(each.line) },
      ...more.map((row) => ({ ...row, item: '' })),
    );
  }
  rows.push(...packedRows(parcel, others));

  const { shopName, supportEmail } = await readSettings(source);
  const problems = openProblems(
    orderProblems(parcel),
    await source.get('attentionItems', parcelItemId(order.id)),
  );
  return { shopName, supportEmail, order, rows, problems };
}

function packedRows({ progress, batchOf }: Parcel, allocations: Allocation[]): SlipRow[] {
  const rows: Required<Omit<SlipRow, 'ordered'>>[] = [];
  for (const { batchId, lineId, quantity } of allocations) {
    const { batch, peptide } = batchOf(batchId) ?? {};
    if (!batch || !peptide)
      throw new Error("This order's batches have not reached this device yet. Try again once it has synced.");
    rows.push({
      item: productName(peptide) + (lineId === progress.freeWaterLineId ? ' (free)' : ''),
      packed: { batchCode: batch.batchCode, expiryDate: batch.expiryDate, quantity },
    });
  }
  return rows.sort(
    (a, b) => naturalOrder(a.item, b.item) || naturalOrder(a.packed.batchCode, b.packed.batchCode),
  );
}
