import { z } from 'zod';
import { wholeNumber } from '#shared-types/values/fields.ts';

export const MM_PER_INCH = 25.4;
export const RESOLUTIONS = [203, 300] as const;
export type Resolution = (typeof RESOLUTIONS)[number];
export const MAX_COPIES = 5000;

/** Every length in this file is in millimetres. */
type Pair = readonly [across: number, down: number];

export interface Sheet {
  size: Pair;
  columns: number;
  rows: number;
  firstLabel: Pair;
  /** From one label's corner to the next one's. */
  pitch: Pair;
}

export interface LabelStock {
  name: string;
  size: Pair;
  /** The edges that a printer cannot be trusted to reach. */
  margin: Pair;
  /** A roll has none. */
  sheet?: Sheet;
}

const inches = (across: number, down: number): Pair => [across * MM_PER_INCH, down * MM_PER_INCH];
const LETTER = inches(8.5, 11);
const ROLL_MARGIN: Pair = [1.5, 1.5];

export const LABEL_PRESETS = {
  'roll-40x20': { name: 'Roll, 40 × 20 mm', size: [40, 20], margin: ROLL_MARGIN },
  'roll-50x30': { name: 'Roll, 50 × 30 mm', size: [50, 30], margin: ROLL_MARGIN },
  'brother-17x54': { name: 'Brother, 17 × 54 mm', size: [54, 17], margin: [3, 1.5] },
  // Dymo's driver leaves out the last 5.8 mm. Which end that is depends on how the page is turned, so both stay clear.
  'dymo-30330': { name: 'Dymo 30330, ¾ × 2 in', size: inches(2, 0.75), margin: [6, 1.5] },
  'avery-5160': {
    name: 'Avery 5160, 30 a sheet',
    size: inches(2.625, 1),
    margin: [3, 2.5],
    sheet: { size: LETTER, columns: 3, rows: 10, firstLabel: inches(0.1875, 0.5), pitch: inches(2.75, 1) },
  },
  'avery-5167': {
    name: 'Avery 5167, 80 a sheet',
    size: inches(1.75, 0.5),
    margin: [1.5, 1],
    sheet: { size: LETTER, columns: 4, rows: 20, firstLabel: inches(0.3, 0.5), pitch: inches(2.05, 0.5) },
  },
} satisfies Record<string, LabelStock>;
export type PresetName = keyof typeof LABEL_PRESETS;

function side(label: string): z.ZodNumber {
  const error = `${label} must be from 5 to 200 mm`;
  return z.number(error).min(5, error).max(200, error);
}

export const customSize = z.object({ width: side('Width'), height: side('Height') });

export function customStock({ width, height }: z.infer<typeof customSize>): LabelStock {
  return { name: `${width} × ${height} mm`, size: [width, height], margin: [1.5, 1] };
}

export interface PrintRun {
  copies: number;
  /** Counted from 1, along each row of a sheet. */
  startSlot: number;
}

export function printRunOn({ sheet }: LabelStock): z.ZodType<PrintRun> {
  return z.object({
    copies: wholeNumber('Labels', 1, MAX_COPIES),
    startSlot: wholeNumber('Starting slot', 1, slotsOn(sheet)),
  });
}

export function slotsOn(sheet: Sheet | undefined): number {
  return sheet ? sheet.columns * sheet.rows : 1;
}

/** The slots to fill on each page. A roll has one to a page. */
export function slotsByPage({ sheet }: LabelStock, { copies, startSlot }: PrintRun): number[][] {
  const perPage = slotsOn(sheet);
  const pages: number[][] = [];
  for (let place = startSlot - 1; place < startSlot - 1 + copies; place++)
    (pages[Math.floor(place / perPage)] ??= []).push((place % perPage) + 1);
  return pages;
}

export function cornerOf(sheet: Sheet | undefined, slot: number): Pair {
  if (!sheet) return [0, 0];
  const { columns, firstLabel, pitch } = sheet;
  return [
    firstLabel[0] + ((slot - 1) % columns) * pitch[0],
    firstLabel[1] + Math.floor((slot - 1) / columns) * pitch[1],
  ];
}

export function toDots([across, down]: Pair, dpi: Resolution): Pair {
  return [Math.round((across * dpi) / MM_PER_INCH), Math.round((down * dpi) / MM_PER_INCH)];
}
