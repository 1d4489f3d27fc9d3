import { z } from 'zod';
import type { Batch } from '#shared-types/batches/batch.ts';
import { isUnfit } from '#shared-types/batches/verdict.ts';
import type { InventoryItem } from '#shared-types/inventory/inventory-item.ts';
import type { Peptide } from '#shared-types/peptides/peptide.ts';
import { matchKeyOf } from '#shared-types/values/invisible-characters.ts';
import { newId } from '#shared-types/values/random.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { savedChoice } from '../../ui/saved-choice.ts';
import { UNITS, type DeliveryLine } from './delivery-values.ts';

/* What a delivery takes from the ones before it. Entries come newest first. */

const USUAL_KIT_SIZE = '10';

/** How each product last came, by its id. */
const savedUnits = savedChoice(
  'delivery-units',
  z.record(z.string(), z.object({ unit: z.enum(UNITS), kitSize: z.string() })),
);

export function rememberUnits(lines: DeliveryLine[]): void {
  const units = lines.map(({ peptide, unit, kitSize }) => [peptide.id, { unit, kitSize }] as const);
  savedUnits.save({ ...savedUnits.read(), ...Object.fromEntries(units) });
}

export function suppliersIn(entries: readonly BatchEntry[]): string[] {
  return [...new Set(entries.map(({ batch }) => batch.sellerName))];
}

/** This supplier's last batch of the product, or else anybody's. */
export function lastBought(ofProduct: readonly BatchEntry[], sellerName: string): Batch | undefined {
  const key = matchKeyOf(sellerName);
  return (ofProduct.find(({ batch }) => matchKeyOf(batch.sellerName) === key) ?? ofProduct[0])?.batch;
}

/** Where the product was last kept. A batch that is not for sale may have been moved out of the way. */
function lastShelf(ofProduct: readonly BatchEntry[], items: readonly InventoryItem[]): string {
  const placed = new Map(items.flatMap(({ batchKey, location }) => (location ? [[batchKey, location]] : [])));
  const fit = ofProduct.filter(({ verdict, codeKey }) => !isUnfit(verdict) && placed.has(codeKey));
  const last = fit.find(({ verdict }) => verdict === 'verified') ?? fit[0];
  return placed.get(last?.codeKey ?? '') ?? '';
}

export function newLine(
  peptide: Peptide,
  above: DeliveryLine | undefined,
  ofProduct: readonly BatchEntry[],
  items: readonly InventoryItem[],
): DeliveryLine {
  const { unit = 'vials', kitSize = USUAL_KIT_SIZE } = savedUnits.read()?.[peptide.id] ?? above ?? {};
  return {
    key: newId(),
    peptide,
    quantity: '',
    unit,
    kitSize,
    price: undefined,
    supplierLot: '',
    location: lastShelf(ofProduct, items),
    hasOwnDates: false,
    manufactureDate: '',
    expiryDate: '',
  };
}
