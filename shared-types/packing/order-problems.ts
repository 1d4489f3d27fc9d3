import { describeVerdict, isUnfit, verdictOf, type Evidence, type Verdict } from '../batches/verdict.ts';
import { productName, type Peptide } from '../peptides/peptide.ts';
import { readLine, titleOf } from '../product-matching/line-text.ts';
import { isMatchFor } from '../product-matching/match-product.ts';
import { mentionsWater } from '../product-matching/product-fit.ts';
import { changesSince } from '../store/store-changes.ts';
import { counted } from '../values/words.ts';
import { FREE_WATER_NAME, isReplacement, keptIn, keptOf, type Allocation } from './allocation.ts';
import { nameOf, type LineProgress, type OrderProgress } from './order-progress.ts';
import { calledOffAs, isSent } from './packing-status.ts';
import type { Parcel } from './parcel.ts';
import { scanTargetOf } from './scan-target.ts';

export interface OrderProblem {
  kind: 'called-off' | 'changed' | 'packed-twice' | 'wrong-product' | 'too-many' | 'uncounted' | 'unfit';
  /** With the kind, it tells one problem of an order from another: a line's id, a batch's, or both. */
  about: string;
  /** How many vials should not be in the parcel. Work that raises it is stopped at entry. */
  vials: number;
  /** A whole sentence, which follows the order's name. */
  message: string;
}

/**
 * Compares what an order asks for with what is packed for it. The stop at entry, the bell, the card, the bench and
 * the slip all read this. Past orders from a file have no problems, and nor have vials that came back.
 */
export function orderProblems(parcel: Parcel): OrderProblem[] {
  const isSettled = parcel.allocations.every((each) => each.isHistoric || keptOf(each) === 0);
  if (isSettled) return clash(parcel);
  return [
    ...storeChanges(parcel),
    ...clash(parcel),
    ...wrongContents(parcel),
    ...uncountedKits(parcel),
    ...unfitBatches(parcel),
  ];
}

function storeChanges({ order: { store, packedFor }, allocations, progress }: Parcel): OrderProblem[] {
  if (!store) return [];
  const problems: OrderProblem[] = [];
  const calledOff = calledOffAs(store.status);
  if (calledOff) {
    const message = `It was ${calledOff} in the store, and should not be sent.`;
    problems.push({ kind: 'called-off', about: '', vials: keptIn(allocations), message });
  }
  const changes = packedFor ? changesSince(packedFor, store, (lineId) => linkScaleOf(progress, lineId)) : [];
  if (changes.length > 0) {
    const message = `It changed in the store after it was packed: ${changes.join('; ')}.`;
    problems.push({ kind: 'changed', about: '', vials: 0, message });
  }
  return problems;
}

function linkScaleOf({ lines }: OrderProgress, lineId: number): number {
  const onLine = lines.filter(({ line }) => line.id === lineId);
  const vialsEach = onLine.reduce((sum, each) => sum + each.vialsEach, 0);
  return onLine[0] ? vialsEach / (readLine(onLine[0].line).packSize ?? 1) : 1;
}

function clash(parcel: Parcel): OrderProblem[] {
  const { clash: parts } = parcel.order;
  if (!parts) return [];
  const codeOf = (batchId: string): string => parcel.batchOf(batchId)?.batch.batchCode ?? 'a batch';
  const held = parcel.allocations.map(({ batchId, quantity }) => `${quantity} × ${codeOf(batchId)}`);
  const twice = parts.flatMap(({ batchId, twice: vials }) =>
    vials > 0 ? `${vials} × ${codeOf(batchId)}` : [],
  );
  const lower = parts.flatMap(({ batchId, lower: vials }) =>
    vials === null ? [] : `${vials} × ${codeOf(batchId)}`,
  );
  const sentences = [
    `It was packed on two devices, neither seeing the other's work, and now holds ${held.sort().join(', ')}.`,
    lower.length > 0 && `One of them ended on ${lower.sort().join(', ')}; the larger total was kept.`,
    twice.length > 0 && `Both recorded ${twice.sort().join(', ')}, which left stock once. One parcel or two?`,
  ];
  return [{ kind: 'packed-twice', about: '', vials: 0, message: sentences.filter(Boolean).join(' ') }];
}

function wrongContents(parcel: Parcel): OrderProblem[] {
  const { order, progress, batchOf } = parcel;
  if (!order.store) return [];
  const problems: OrderProblem[] = [];
  function wrong(allocation: Allocation, lineId: number | null, fault: string): void {
    const [{ batchId }, vials] = [allocation, keptOf(allocation)];
    const packed = batchOf(batchId);
    if (!packed || vials === 0) return;
    const message = `Batch ${packed.batch.batchCode} is ${productName(packed.peptide)}, ${fault}.`;
    problems.push({ kind: 'wrong-product', about: `${batchId} ${lineId}`, vials, message });
  }
  function count(about: number | string, title: string, packed: number, needed: number): void {
    if (packed <= needed) return;
    const message = `It has ${counted(packed, 'vial')} of “${title}”, ${packed - needed} too many.`;
    problems.push({ kind: 'too-many', about: String(about), vials: packed - needed, message });
  }

  for (const line of progress.lines) {
    const strays = line.parts.filter((part) => isWrongFor(line, part, parcel));
    for (const part of strays) wrong(part, line.line.id, `but the line is “${titleOf(line.line)}”`);
    if (!line.isUncounted) count(line.key, nameOf(line), keptIn(line.parts) - keptIn(strays), line.needed);
  }

  const water: Allocation[] = [];
  const unconfirmed = { vials: 0, lines: new Set<LineProgress>() };
  for (const extra of progress.extras) {
    const peptide = batchOf(extra.batchId)?.peptide;
    if (!peptide) continue;
    if (extra.lineId === progress.freeWaterLineId) {
      if (isWater(peptide)) water.push(extra);
      else wrong(extra, extra.lineId, 'not bacteriostatic water');
    } else if (isReplacement(extra)) {
      if (!couldReplace(parcel, peptide)) wrong(extra, extra.lineId, 'which is not on the order');
    } else if (extra.lineId !== null) wrong(extra, extra.lineId, 'for a line that the store has removed');
    else {
      const target = scanTargetOf(progress, peptide);
      if (target.kind === 'confirm') {
        unconfirmed.vials += keptOf(extra);
        for (const each of target.lines) unconfirmed.lines.add(each);
      } else if (target.kind === 'wrong') wrong(extra, null, 'which is not on the order');
      else water.push(extra);
    }
  }
  count(progress.freeWaterLineId, FREE_WATER_NAME, keptIn(water), 1);
  // Until a person says which product these lines are, only their number can be checked.
  const lines = [...unconfirmed.lines];
  const room = lines.reduce((sum, { missing }) => sum + missing, 0);
  count('unconfirmed', lines.map(({ line }) => titleOf(line)).join('” or “'), unconfirmed.vials, room);
  return problems;
}

/** Stops no work, since the vials may be right. But nobody can tell that the parcel is complete. */
function uncountedKits({ order: { store }, progress }: Parcel): OrderProblem[] {
  if (!store || isSent(store.status)) return [];
  return progress.lines
    .filter(({ isUncounted, packed }) => isUncounted && packed > 0)
    .map((line) => ({
      kind: 'uncounted',
      about: line.key,
      vials: 0,
      message: `It is not known how many vials are in “${nameOf(line)}”. Tap “Choose product” on its line.`,
    }));
}

/** A replacement is of a product that was ordered, or of one that went with the order. */
function couldReplace({ progress, allocations, batchOf }: Parcel, { id }: Peptide): boolean {
  return (
    progress.lines.some(({ match }) => isMatchFor(match, id)) ||
    allocations.some((each) => !isReplacement(each) && batchOf(each.batchId)?.peptide.id === id)
  );
}

export function isWater(peptide: Peptide): boolean {
  return mentionsWater(peptide) || peptide.doseUnit === 'mL';
}

/** Whether vials on a line are something other than its product. */
export function isWrongFor({ match }: LineProgress, { batchId }: Allocation, { batchOf }: Parcel): boolean {
  const peptide = batchOf(batchId)?.peptide;
  return peptide !== undefined && !isMatchFor(match, peptide.id);
}

/** Judged as of the day of packing, so that a batch which has only expired since then is not. */
export function unfitVerdictOf(
  allocation: Allocation,
  { batch, isRecalled }: { batch: Evidence; isRecalled: boolean },
): Verdict | undefined {
  const verdict = verdictOf(batch, isRecalled, allocation.packedOn);
  return isUnfit(verdict) && !allocation.isHistoric && keptOf(allocation) > 0 ? verdict : undefined;
}

function unfitBatches({ allocations, batchOf }: Parcel): OrderProblem[] {
  const problems = new Map<string, OrderProblem>();
  for (const allocation of allocations) {
    const { batchId } = allocation;
    const packed = batchOf(batchId);
    const verdict = packed && unfitVerdictOf(allocation, packed);
    if (!packed || !verdict) continue;
    const vials = keptOf(allocation) + (problems.get(batchId)?.vials ?? 0);
    problems.set(batchId, {
      kind: 'unfit',
      about: batchId,
      vials,
      message: describeVerdict(packed.batch, verdict),
    });
  }
  return [...problems.values()];
}

/** "Order 1001: batch A has been recalled." */
export function describeProblems(orderNumber: string, problems: readonly OrderProblem[]): string {
  const text = problems.map(({ message }) => message).join(' ');
  return `Order ${orderNumber}: ${text.charAt(0).toLowerCase()}${text.slice(1)}`;
}
