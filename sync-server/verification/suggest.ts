import { codeKeyOf } from '#shared-types/batches/batch-code.ts';
import { codeInAddress } from '#shared-types/batches/resolve-code.ts';
import { verifyPath } from '#shared-types/batches/verify-url.ts';
import { numberKeyOf } from '#shared-types/orders/order.ts';
import type { Suggestion } from '#shared-types/public/lookup.ts';
import { fold } from '#shared-types/search/fold.ts';
import { withoutCaption } from '#shared-types/search/matcher.ts';
import { isStorable } from '#shared-types/values/fields.ts';
import type { LookupContext } from './lookup-context.ts';

/*
 * "Did you mean" forgives how a whole code was written, never a missing, extra or wrong character. So it tells
 * nothing to someone who has not got the code already, and cannot be used to list them.
 */

/** Room for the longest code, escaped in an address. */
const MAX_TYPED_LENGTH = 300;

/** Each letter is read as the digit beneath it. */
const LETTERS = 'OILZSB';
const DIGITS = '011258';
const PUNCTUATION = ' !"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~';

/** The database can take the shape of a plain ASCII code. The few others all come back, to be judged here. */
const CLAIMS_OF_SHAPE = `
  select claim."codeKey", batch."batchCode", claim."deletedAt" is null and batch."deletedAt" is null as "isLive"
  from "codeClaims" claim
  join batches batch on batch.id = claim."batchId"
  where translate(claim."codeKey", :from, :to) = any(:shapes) or octet_length(claim."codeKey") > length(claim."codeKey")`;

interface Claim {
  codeKey: string;
  batchCode: string;
  isLive: boolean;
}

/** What is left of a code once all that is easily misread or left out is gone. */
function shapeOf(code: string): string {
  return Array.from(fold(code).toUpperCase(), (character) =>
    PUNCTUATION.includes(character) ? '' : (DIGITS[LETTERS.indexOf(character)] ?? character),
  ).join('');
}

/** The one code that looks like the text. A deleted batch's counts as a rival, since the vial may well be from that. */
export async function suggestBatch({ db }: LookupContext, typed: string): Promise<Suggestion | undefined> {
  if (!isStorable(typed) || typed.length > MAX_TYPED_LENGTH) return undefined;
  const code = fold(codeInAddress(typed) ?? typed).trim();
  const shapes = [code, withoutCaption(code), code.replace(/^lot\b/, '')].map(shapeOf).filter(Boolean);
  const { rows } = await db.raw<{ rows: Claim[] }>(CLAIMS_OF_SHAPE, {
    from: LETTERS + PUNCTUATION,
    to: DIGITS,
    shapes,
  });
  const alike = rows.filter(({ codeKey }) => shapes.includes(shapeOf(codeKey)));
  const claim = alike.find(({ isLive }) => isLive);
  if (!claim || alike.some(({ codeKey }) => codeKey !== claim.codeKey)) return undefined;
  const text = codeKeyOf(claim.batchCode) === claim.codeKey ? claim.batchCode : claim.codeKey;
  return { text, path: verifyPath(text) };
}

/** The order number that the text holds, if that is not just what was typed: "Order #1001" or "1 OO1" is "1001". */
export function orderNumberIn(typed: string): string | undefined {
  if (typed.length > MAX_TYPED_LENGTH) return undefined;
  const number = numberKeyOf(
    withoutCaption(fold(typed).trim()).replace(/^no\b[ .:]*(?=[#\d])|^no(?=\d)|[.,;:!]+$/g, ''),
  );
  const digits = /^[\dOIL ,]*\d[\dOIL ,]*$/.test(number) ? shapeOf(number) : number;
  return digits === '' || digits === numberKeyOf(typed) ? undefined : digits;
}
