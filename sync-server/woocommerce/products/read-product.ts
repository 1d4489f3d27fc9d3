import { isSameDose } from '#shared-types/product-matching/doses.ts';
import { readLine } from '#shared-types/product-matching/line-text.ts';
import { DAC, readProductText } from '#shared-types/product-matching/product-text.ts';
import { readTitle, type TitleReading } from './read-title.ts';
import type { StoreProduct } from './store-product.ts';

const PLAIN_TYPES = new Set(['simple', 'variable', 'subscription', 'variable-subscription']);

/** A store product's title, weighed against what else the store says of it. */
export function readProduct({
  line,
  title,
  type,
  isDraft,
  isVirtual,
  openAttributes,
}: StoreProduct): TitleReading {
  const reading = readTitle(title);
  if (reading.parts?.length === 0) return reading;
  if (isVirtual && !reading.parts) return { parts: [], doubt: 'The store does not ship it.' };
  if (openAttributes.length > 0)
    return {
      parts: null,
      doubt: `The customer chooses its ${openAttributes.join(' and ')} with each order.`,
    };

  const text = readLine(line);
  const named = readProductText(line.name).doses;
  const chosen = readProductText((line.withUnits ?? line.attributes).join(', ')).doses;
  const isSame =
    named.length === chosen.length && named.every((dose) => chosen.some((other) => isSameDose(dose, other)));
  if (named.length > 0 && chosen.length > 0 && !isSame)
    return { parts: null, doubt: 'Its name and its options give different doses.' };

  const doubts = [
    reading.doubt,
    text.otherWords.some((word) => !DAC.has(word)) && 'One of its options is neither a dose nor a count.',
    text.isMuddled && line.attributes.length > 0 && 'Its name and its options give different counts.',
    // Such a plugin may put each product of a bundle on a line of its own.
    !PLAIN_TYPES.has(type) && `A plugin makes this kind of product (${type}).`,
    isVirtual && 'The store does not ship it.',
    isDraft && 'It is not published yet.',
  ];
  return { ...reading, doubt: doubts.find((doubt): doubt is string => Boolean(doubt)) };
}
