import { z } from 'zod';
import { parseOrRefuse, Refusal } from '#shared-types/commands/refusal.ts';
import type { SettingsFields } from '#shared-types/settings/settings.ts';
import { savedChoice } from '../../ui/saved-choice.ts';
import {
  customSize,
  customStock,
  LABEL_PRESETS,
  printRunOn,
  type LabelStock,
  type PresetName,
  type PrintRun,
} from './label-stock.ts';

export const SIZE_CHOICES = [...(Object.keys(LABEL_PRESETS) as PresetName[]), 'custom'] as const;

/** The part of the form that describes this device's printer, and so is remembered. */
const printerChoices = z.object({
  size: z.enum(SIZE_CHOICES),
  dpi: z.enum(['203', '300']),
  width: z.string(),
  height: z.string(),
});
type PrinterChoices = z.infer<typeof printerChoices>;

export interface LabelChoices
  extends PrinterChoices, Pick<SettingsFields, 'labelsShowShopName' | 'labelStorageLine'> {
  startSlot: string;
}

export const savedPrinter = savedChoice('label-printer', printerChoices);
export const USUAL_PRINTER: PrinterChoices = { size: 'roll-40x20', dpi: '203', width: '40', height: '20' };

/** Each download saves the printer, so a saved printer shows that labels were made here. */
export function hasMadeLabels(): boolean {
  return savedPrinter.read() !== undefined;
}

/** Brother, Dymo and office printers work at 300 dpi. A plain roll could be in any printer. */
export function usualDpi(size: PrinterChoices['size']): PrinterChoices['dpi'] | undefined {
  return size === 'custom' || size.startsWith('roll') ? undefined : '300';
}

export function stockOf({ size, width, height }: Omit<PrinterChoices, 'dpi'>): LabelStock {
  if (size !== 'custom') return LABEL_PRESETS[size];
  return customStock(parseOrRefuse(customSize, { width: Number(width), height: Number(height) }));
}

export function runOf({ copies, startSlot }: Record<keyof PrintRun, string>, stock: LabelStock): PrintRun {
  return parseOrRefuse(printRunOn(stock), {
    copies: Number(copies),
    startSlot: stock.sheet ? Number(startSlot) : 1,
  });
}

/** For a live preview, where a refusal is something to show. */
export function orRefusal<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
