import type { StoreLine } from '../store/store-order.ts';
import { MAX_QUANTITY } from '../values/fields.ts';
import { isolated } from '../values/text-direction.ts';
import { isSameDose } from './doses.ts';
import { packOfAll } from './pack-size.ts';
import { readProductText, type ProductText } from './product-text.ts';

export interface LineText extends ProductText {
  /** What its attributes say beyond the name, a dose and a pack size, such as "nasal spray". */
  otherWords: string[];
}

const readings = new WeakMap<StoreLine, LineText>();

/** A line's name and variation attributes, read as one. The name often repeats the attributes. */
export function readLine(line: StoreLine): LineText {
  const known = readings.get(line);
  if (known) return known;
  const name = readProductText(nameWithoutAttributes(line));
  const attributes = (line.withUnits ?? line.attributes).map(readProductText);
  const otherDoses = attributes
    .flatMap(({ doses }) => doses)
    .filter((dose) => !name.doses.some((named) => isSameDose(named, dose)));
  const text = {
    ...name,
    ...packOfAll([name, ...attributes]),
    doses: [...name.doses, ...otherDoses],
    // A number that the name happens to hold too may be a count, as in "Kisspeptin-10" and "10".
    otherWords: attributes.flatMap(({ words }) =>
      words.length === 1 && /^\d/.test(words.join())
        ? words
        : words.filter((word) => !name.words.includes(word)),
    ),
  };
  readings.set(line, text);
  return text;
}

type Titled = Pick<StoreLine, 'name' | 'attributes' | 'withUnits'>;

/** The store names a variation "Tirzepatide - 30, 10". Bare numbers there would read as part of the name. */
function nameWithoutAttributes({ name, attributes }: Titled): string {
  const dash = name.lastIndexOf(' - ');
  const listed = name.slice(dash + 3).split(', ');
  const isListed = dash > 0 && listed.every((each) => attributes.includes(each));
  if (!isListed) return name;
  const worded = listed.filter((each) => !isBareNumber(each));
  return [name.slice(0, dash), ...(worded.length > 0 ? [worded.join(', ')] : [])].join(' - ');
}

export function isBareNumber(value: string): boolean {
  return /^\d+(?:[.,]\d+)?$/.test(value);
}

/** How many vials fill a line, less those refunded. Part of a vial cannot be sent, so a fraction rounds up. */
export function vialsOf(line: StoreLine, vialsEach = readLine(line).packSize ?? 1): number {
  const vials = Number(((line.quantity - (line.refunded ?? 0)) * vialsEach).toFixed(6));
  return Math.min(MAX_QUANTITY, Math.max(0, Math.ceil(vials)));
}

/** The name, with the attributes that it does not already give: "Semax, 10mg, 3 vials". */
export function titleOf(line: Titled): string {
  const name = line.withUnits ? nameWithoutAttributes(line) : line.name;
  const attributes = line.withUnits ?? line.attributes;
  return isolated([name, ...attributes.filter((attribute) => !name.includes(attribute))].join(', '));
}
