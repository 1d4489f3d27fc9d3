import type { StoreLine } from '../store/store-order.ts';
import { MAX_QUANTITY } from '../values/fields.ts';
import { isolated } from '../values/text-direction.ts';
import { isSameDose, readProductText, type ProductText } from './product-text.ts';

export interface LineText extends ProductText {
  /** What its attributes say beyond the name, a dose and a pack size, such as "nasal spray". */
  otherWords: string[];
}

const readings = new WeakMap<StoreLine, LineText>();

/** A line's name and variation attributes, read as one. The name often repeats the attributes. */
export function readLine(line: StoreLine): LineText {
  const known = readings.get(line);
  if (known) return known;
  const name = readProductText(line.name);
  const attributes = line.attributes.map(readProductText);
  const otherDoses = attributes
    .flatMap(({ doses }) => doses)
    .filter((dose) => !name.doses.some((named) => isSameDose(named, dose)));
  const text = {
    ...name,
    doses: [...name.doses, ...otherDoses],
    packSize: name.packSize ?? attributes.find(({ packSize }) => packSize)?.packSize,
    otherWords: attributes.flatMap(({ words }) => words).filter((word) => !name.words.includes(word)),
  };
  readings.set(line, text);
  return text;
}

/** How many vials fill a line, less those refunded. Part of a vial cannot be sent, so a fraction rounds up. */
export function vialsOf(line: StoreLine): number {
  const vials = Number(((line.quantity - (line.refunded ?? 0)) * (readLine(line).packSize ?? 1)).toFixed(6));
  return Math.min(MAX_QUANTITY, Math.max(0, Math.ceil(vials)));
}

/** The name, with the attributes that it does not already give: "Semax, 10mg, 3 vials". */
export function titleOf({ name, attributes }: Pick<StoreLine, 'name' | 'attributes'>): string {
  return isolated([name, ...attributes.filter((attribute) => !name.includes(attribute))].join(', '));
}
