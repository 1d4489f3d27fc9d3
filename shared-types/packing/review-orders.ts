import { stateItemId, type AttentionItem, type AttentionKind } from '../attention/attention-item.ts';
import { clearItem, upsertItem } from '../attention/state-items.ts';
import { unfitState } from '../batches/unfit-items.ts';
import { findLive, type CommandResult, type CommandTransaction } from '../commands/transaction.ts';
import type { Order } from '../orders/order.ts';
import { reviewOrderNumber } from '../orders/shared-numbers.ts';
import { withoutAmounts } from '../store/refunds.ts';
import { hashOf } from '../values/hash.ts';
import { clashAnswers } from './clash-answers.ts';
import { describeProblems, orderProblems, type OrderProblem } from './order-problems.ts';
import { readParcel, type Parcel } from './parcel.ts';

/** All that is wrong with one parcel is one item. Unfit batches have their own, which the bell groups by batch. */
const PARCEL = 'parcel';

export function parcelItemId(orderId: string): string {
  return stateItemId(orderId, PARCEL);
}

/** The problems that nobody has marked as handled. An unfit batch stays one, whatever was said of it. */
export function openProblems(
  problems: OrderProblem[],
  parcelItem: AttentionItem | undefined,
): OrderProblem[] {
  const facts = factsOf(problems.filter(({ kind }) => kind !== 'unfit'));
  const isHandled = parcelItem?.deletedAt && parcelItem.facts?.split('.')[0] === facts.split('.')[0];
  return isHandled ? problems.filter(({ kind }) => kind === 'unfit') : problems;
}

/** Works out the problems of each order that a command touched, stops work that adds to them, and keeps their items current. */
export async function reviewOrders(outcome: CommandResult): Promise<void> {
  const { tx, before, written } = outcome;
  const ids = new Set(written('orders').keys());
  for (const { orderId } of written('allocations').values()) ids.add(orderId);
  const touched = new Set(ids);
  // What a line is can change without its order being touched.
  if (written('productLinks').size + written('peptides').size > 0) {
    for (const { subjectId } of await findLive(tx, 'attentionItems', 'kind', 'wrong-product'))
      if (subjectId !== null) ids.add(subjectId);
  }
  for (const id of ids) {
    const [was, order] = [await before.get('orders', id), await tx.get('orders', id)];
    if (!order) continue;
    const worse = await reviewParcel(outcome, was, order);
    if (touched.has(id)) for (const problem of worse) tx.warn(describeProblems(order.orderNumber, [problem]));
    for (const numberKey of new Set([order.numberKey, was?.numberKey ?? order.numberKey]))
      await reviewOrderNumber(outcome, numberKey);
  }
}

/** Returns the problems that the command made worse. */
async function reviewParcel(
  { tx, before }: CommandResult,
  was: Order | undefined,
  order: Order,
): Promise<OrderProblem[]> {
  const isPacked = ({ stamps }: Order): boolean => Object.keys(stamps).length > 0;
  if (!isPacked(order)) return [];
  const parcel = await readParcel(tx, order);
  const earlier = was && isPacked(was) ? await readParcel(before, was) : undefined;
  const problems = orderProblems(parcel);
  const earlierProblems = earlier && problems.length > 0 ? orderProblems(earlier) : [];
  const worse = problems.filter(
    ({ kind, about, vials }) =>
      vials > (earlierProblems.find((each) => each.kind === kind && each.about === about)?.vials ?? 0),
  );

  const ofParcel = problems.filter(({ kind }) => kind !== 'unfit');
  if (ofParcel.length > 0) await upsertParcelItem(tx, parcel, ofParcel);
  else if (earlier) await clearItem(tx, order.id, PARCEL);

  const batchIds = [...parcel.allocations, ...(earlier?.allocations ?? [])].map(({ batchId }) => batchId);
  for (const batchId of new Set(batchIds)) {
    const standsFor = unfitState(batchId);
    const problem = problems.find(({ kind, about }) => kind === 'unfit' && about === batchId);
    if (!problem) {
      if (earlier) await clearItem(tx, order.id, standsFor);
      continue;
    }
    // A batch that was fit when it was packed is not a packing problem. A later recall lists the order.
    if (
      !worse.includes(problem) &&
      !(await tx.get('attentionItems', stateItemId(order.id, standsFor)))?.facts
    )
      continue;
    await upsertItem(tx, {
      kind: 'unfit-batch',
      table: 'orders',
      rowId: order.id,
      standsFor,
      groupId: batchId,
      facts: factsOf([problem]),
      message: describeProblems(order.orderNumber, [problem]),
    });
  }
  return worse;
}

function upsertParcelItem(tx: CommandTransaction, parcel: Parcel, problems: OrderProblem[]): Promise<void> {
  const { id, orderNumber } = parcel.order;
  return upsertItem(tx, {
    kind: kindOf(problems),
    table: 'orders',
    rowId: id,
    standsFor: PARCEL,
    facts: factsOf(problems),
    message: describeProblems(orderNumber, problems),
    fixes: clashAnswers(parcel, parcelItemId(id)),
  });
}

function kindOf(problems: OrderProblem[]): AttentionKind {
  const has = (...kinds: OrderProblem['kind'][]): boolean =>
    problems.some(({ kind }) => kinds.includes(kind));
  if (has('packed-twice')) return 'packed-twice';
  return has('called-off', 'changed') ? 'order-changed' : 'wrong-product';
}

/** Hashed, because a message can quote an address. The part before any dot is the same on a packer's tablet. */
function factsOf(problems: OrderProblem[]): string {
  const text = problems.map(({ vials, message }) => `${vials} ${message}`).join('\n');
  return [...new Set([withoutAmounts(text), text])].map((each) => hashOf(each).toString(36)).join('.');
}
