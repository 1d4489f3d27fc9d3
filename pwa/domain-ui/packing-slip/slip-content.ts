import { Refusal } from '#shared-types/commands/refusal.ts';
import { isLive, type RowSource } from '#shared-types/commands/row-source.ts';
import { notFound } from '#shared-types/commands/transaction.ts';
import { followOrder } from '#shared-types/orders/find-order.ts';
import type { Order } from '#shared-types/orders/order.ts';
import { isReplacement, returnedOf, type Allocation } from '#shared-types/packing/allocation.ts';
import { isWrongFor, orderProblems, type OrderProblem } from '#shared-types/packing/order-problems.ts';
import { nameOf } from '#shared-types/packing/order-progress.ts';
import { readParcel, type Parcel } from '#shared-types/packing/parcel.ts';
import { openProblems, parcelItemId } from '#shared-types/packing/review-orders.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import { vialsOf } from '#shared-types/product-matching/line-text.ts';
import { naturalOrder } from '#shared-types/search/natural-order.ts';
import { readSettings } from '#shared-types/settings/read-settings.ts';
import type { CalendarDate } from '#shared-types/values/calendar-date.ts';

export interface SlipRow {
  /** Empty on the further batches of a store line that was split. */
  item: string;
  /** How many vials the store's line asked for. */
  ordered?: number;
  packed?: { batchCode: string; expiryDate: CalendarDate; quantity: number; returned: number };
}

export interface SlipContent {
  shopName: string;
  supportEmail: string;
  order: Order;
  rows: SlipRow[];
  /** For whoever prints it. They are not on the slip. */
  problems: OrderProblem[];
  isUnfinished: boolean;
}

/** The vials that go out in one replacement parcel, by their batches' ids. */
export type ReplacementParcel = ReadonlyMap<string, number>;

/** The slip of a whole order, or of one replacement parcel. */
export async function readSlipContent(
  source: RowSource,
  orderId: string,
  only?: ReplacementParcel,
): Promise<SlipContent> {
  const order = await followOrder(source, orderId);
  if (!order || !isLive(order)) throw new Refusal('not_found', notFound('orders'));
  const parcel = await readParcel(source, order);
  const rows = only
    ? packedRows(
        parcel,
        parcel.allocations
          .filter((each) => isReplacement(each) && only.has(each.batchId))
          .map((each) => ({ ...each, quantity: only.get(each.batchId) ?? 0, restocked: 0, writtenOff: 0 })),
      )
    : rowsOfOrder(parcel);
  const { shopName, supportEmail } = await readSettings(source);
  const problems = openProblems(
    orderProblems(parcel),
    await source.get('attentionItems', parcelItemId(order.id)),
  );
  return { shopName, supportEmail, order, rows, problems, isUnfinished: parcel.progress.missing > 0 };
}

/** The store's lines in their order, each with its batches, and then whatever else is in the parcel, by its own name. */
function rowsOfOrder(parcel: Parcel): SlipRow[] {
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
      { ...first, item: nameOf(each), ordered: vialsOf(each.line, each.vialsEach) },
      ...more.map((row) => ({ ...row, item: '' })),
    );
  }
  rows.push(...packedRows(parcel, others));

  return rows;
}

function packedRows({ progress, batchOf }: Parcel, allocations: Allocation[]): SlipRow[] {
  const rows: Required<Omit<SlipRow, 'ordered'>>[] = [];
  for (const allocation of allocations) {
    const { batchId, lineId, quantity } = allocation;
    const { batch, peptide } = batchOf(batchId) ?? {};
    if (!batch || !peptide)
      throw new Error("This order's batches have not reached this device yet. Try again once it has synced.");
    const remark = isReplacement({ lineId })
      ? ' (replacement)'
      : lineId === progress.freeWaterLineId
        ? ' (free)'
        : '';
    rows.push({
      item: productName(peptide) + remark,
      packed: {
        batchCode: batch.batchCode,
        expiryDate: batch.expiryDate,
        quantity,
        returned: returnedOf(allocation),
      },
    });
  }
  return rows.sort(
    (a, b) => naturalOrder(a.item, b.item) || naturalOrder(a.packed.batchCode, b.packed.batchCode),
  );
}
