import { Refusal } from '#shared-types/commands/refusal.ts';
import { FILL_IN_REQUIRED } from '#shared-types/values/words.ts';

/** Narrows a request to one that has the named fields, or refuses it with the screens' own message. */
export function requireFields<Body extends object, Field extends keyof Body & string>(
  body: Body,
  fields: Field[],
  message = FILL_IN_REQUIRED,
): asserts body is Body & { [Name in Field]-?: NonNullable<Body[Name]> } {
  const missing = fields.find(
    (field) => body[field] === undefined || body[field] === null || String(body[field]).trim() === '',
  );
  if (missing) throw new Refusal('invalid', message, missing);
}
