import type { Fix } from '../attention/attention-item.ts';
import { groupBy } from '../values/group-by.ts';
import { isAt, isReplacement, type Packing } from './allocation.ts';
import type { Parcel } from './parcel.ts';

const MAX_BATCHES_OFFERED = 4;

/** What a person can say of an order that was packed twice. Each answer leaves stock as the shelf then is. */
export function clashAnswers({ order, allocations, progress, batchOf }: Parcel, itemId: string): Fix[] {
  const [first] = allocations;
  if (!order.clash || !first) return [];
  const answer = (label: string, packings: Packing[]): Fix => ({
    label,
    steps: [
      {
        name: 'orders.pack',
        input: { id: order.id, packedOn: first.packedOn, packings, settlesClash: true },
        force: true,
      },
    ],
  });
  const parts = order.clash.flatMap(({ batchId, lineId, twice, lower }) => {
    const held = allocations.filter((each) => isAt(each, { batchId, lineId }));
    const base = held.reduce((sum, { quantity }) => sum + quantity, 0);
    return base > 0 ? { packing: { batchId, lineId, base, quantity: base }, twice, lower } : [];
  });
  const asItIs = parts.map(({ packing }) => packing);
  const isDoubled = parts.some(({ twice }) => twice > 0);
  // Each filled a line from a batch of its own, so one parcel holds only one of them.
  const rivals = progress.lines.flatMap(({ parts: onLine, packed, needed }) =>
    packed > needed && onLine.length > 1 ? onLine.map((part) => ({ part, surplus: packed - needed })) : [],
  );

  // With no lines to say what was ordered, two batches of one product may be that too.
  const byProduct = groupBy(
    order.store ? [] : allocations.filter((each) => !isReplacement(each)),
    ({ batchId }) => batchOf(batchId)?.peptide.id,
  );
  const alike = [...byProduct.values()].filter((batches) => batches.length > 1).flat();
  const candidates = [...rivals, ...alike.map((part) => ({ part, surplus: part.quantity }))];

  const answers = candidates.slice(0, MAX_BATCHES_OFFERED).map(({ part, surplus }) => {
    const base = allocations.find(({ id }) => id === part.id)?.quantity ?? 0;
    const vials = Math.min(surplus, part.quantity);
    const { batchId, lineId } = part;
    return answer(`One parcel, without ${vials} × ${batchOf(batchId)?.batch.batchCode}`, [
      { batchId, lineId, base, quantity: base - vials },
    ]);
  });
  if (rivals.length === 0) answers.push(answer(isDoubled ? 'One parcel' : 'Keep as it is', asItIs));
  if (isDoubled || rivals.length > 0) {
    const both = answer(
      'Two parcels',
      parts.map(({ packing, twice }) => ({ ...packing, quantity: packing.base + twice })),
    );
    // The order then holds more than was ordered. The person has just confirmed that, so it is not flagged.
    answers.push({ ...both, steps: [...both.steps, { name: 'attention.settle', input: { id: itemId } }] });
  }
  const lowered = parts.flatMap(({ packing, lower }) =>
    lower === null ? [] : { ...packing, quantity: lower },
  );
  const [only, another] = lowered;
  if (only) answers.push(answer(another ? 'Use the lower totals' : `Use ${only.quantity}`, lowered));
  return answers;
}
