import { describeVerdict, isUnfit, verdictOf } from '../batches/verdict.ts';
import { productName, type Peptide } from '../peptides/peptide.ts';
import { titleOf } from '../product-matching/line-text.ts';
import { isMatchFor } from '../product-matching/match-product.ts';
import { mentionsWater } from '../product-matching/product-fit.ts';
import { changesSince } from '../store/store-changes.ts';
import { counted } from '../values/words.ts';
import { FREE_WATER_NAME, vialsIn, type Allocation } from './allocation.ts';
import type { LineProgress } from './order-progress.ts';
import { calledOffAs } from './packing-status.ts';
import type { Parcel } from './parcel.ts';
import { scanTargetOf } from './scan-target.ts';

export interface OrderProblem {
  kind: 'called-off' | 'changed' | 'packed-twice' | 'wrong-product' | 'too-many' | 'unfit';
  /** With the kind, it tells one problem of an order from another: a line's id, a batch's, or both. */
  about: string;
  /** How many vials should not be in the parcel. Work that raises it is stopped at entry. */
  vials: number;
  /** A whole sentence, which follows the order's name. */
  message: string;
}

/**
 * Compares what an order asks for with what is packed for it. The stop at entry, the bell, the card, the bench and
 * the slip all read this. Past orders from a file have no problems.
 */
export function orderProblems(parcel: Parcel): OrderProblem[] {
  if (parcel.allocations.every(({ isHistoric }) => isHistoric) && !parcel.order.clash) return [];
  return [...storeChanges(parcel), ...clash(parcel), ...wrongContents(parcel), ...unfitBatches(parcel)];
}

function storeChanges({ order: { store, packedFor }, allocations }: Parcel): OrderProblem[] {
  if (!store) return [];
  const problems: OrderProblem[] = [];
  const calledOff = calledOffAs(store.status);
  if (calledOff) {
    const message = `It was ${calledOff} in the store, and should not be sent.`;
    problems.push({ kind: 'called-off', about: '', vials: vialsIn(allocations), message });
  }
  const changes = packedFor ? changesSince(packedFor, store) : [];
  if (changes.length > 0) {
    const message = `It changed in the store after it was packed: ${changes.join('; ')}.`;
    problems.push({ kind: 'changed', about: '', vials: 0, message });
  }
  return problems;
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
  function wrong({ batchId, quantity }: Allocation, lineId: number | null, fault: string): void {
    const packed = batchOf(batchId);
    if (!packed) return;
    const message = `Batch ${packed.batch.batchCode} is ${productName(packed.peptide)}, ${fault}.`;
    problems.push({ kind: 'wrong-product', about: `${batchId} ${lineId}`, vials: quantity, message });
  }
  function count(about: number | string, title: string, packed: number, needed: number): void {
    if (packed <= needed) return;
    const message = `It has ${counted(packed, 'vial')} of “${title}”, ${packed - needed} too many.`;
    problems.push({ kind: 'too-many', about: String(about), vials: packed - needed, message });
  }

  for (const line of progress.lines) {
    const strays = line.parts.filter((part) => isWrongFor(line, part, parcel));
    for (const part of strays) wrong(part, line.line.id, `but the line is “${titleOf(line.line)}”`);
    count(line.line.id, titleOf(line.line), line.packed - vialsIn(strays), line.needed);
  }

  const water: Allocation[] = [];
  const unconfirmed = { vials: 0, lines: new Set<LineProgress>() };
  for (const extra of progress.extras) {
    const peptide = batchOf(extra.batchId)?.peptide;
    if (!peptide) continue;
    if (extra.lineId === progress.freeWaterLineId) {
      if (isWater(peptide)) water.push(extra);
      else wrong(extra, extra.lineId, 'not bacteriostatic water');
    } else if (extra.lineId !== null) wrong(extra, extra.lineId, 'for a line that the store has removed');
    else {
      const target = scanTargetOf(progress, peptide);
      if (target.kind === 'confirm') {
        unconfirmed.vials += extra.quantity;
        for (const each of progress.lines) if (target.lines.includes(each.line)) unconfirmed.lines.add(each);
      } else if (target.kind === 'wrong') wrong(extra, null, 'which is not on the order');
      else water.push(extra);
    }
  }
  count(progress.freeWaterLineId, FREE_WATER_NAME, vialsIn(water), 1);
  // Until a person says which product these lines are, only their number can be checked.
  const lines = [...unconfirmed.lines];
  const room = lines.reduce((sum, { missing }) => sum + missing, 0);
  count('unconfirmed', lines.map(({ line }) => titleOf(line)).join('” or “'), unconfirmed.vials, room);
  return problems;
}

export function isWater(peptide: Peptide): boolean {
  return mentionsWater(peptide) || peptide.doseUnit === 'mL';
}

/** Whether vials on a line are something other than its product. */
export function isWrongFor({ match }: LineProgress, { batchId }: Allocation, { batchOf }: Parcel): boolean {
  const peptide = batchOf(batchId)?.peptide;
  return peptide !== undefined && !isMatchFor(match, peptide.id);
}

function unfitBatches({ allocations, batchOf }: Parcel): OrderProblem[] {
  const problems = new Map<string, OrderProblem>();
  for (const { batchId, packedOn, quantity, isHistoric } of allocations) {
    const packed = batchOf(batchId);
    const verdict = packed && verdictOf(packed.batch, packed.isRecalled, packedOn);
    if (!packed || !verdict || !isUnfit(verdict) || isHistoric) continue;
    const vials = quantity + (problems.get(batchId)?.vials ?? 0);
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
