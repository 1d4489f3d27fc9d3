import { MAX_PREFIX_LENGTH } from '#shared-types/peptides/peptide.ts';
import { doseDigits, suggestPrefix } from '#shared-types/peptides/prefix.ts';
import type { NamedProduct, PrefixedProduct } from '#shared-types/store/product-import.ts';

/** For a name with no Latin letter or digit. */
const ANY_PEPTIDE = 'PEP';

/**
 * The prefix that Add Peptide would suggest, with more of the name where another product's codes would look alike:
 * Semax is SEM010, and then Semaglutide is SEMA005. The doses of one name share their letters.
 */
export function newPrefix(product: NamedProduct, others: readonly PrefixedProduct[]): string {
  const digits = doseDigits(product.dose);
  const latin = product.name.normalize('NFKD').replace(/[^\p{ASCII}]/gu, '');
  const usual = stemOf({ ...product, prefix: suggestPrefix(latin, product.dose) || ANY_PEPTIDE });
  const letters = latin.toUpperCase().replace(/[^A-Z]/g, '');
  const longer = [4, 5, 6].map((length) => letters.slice(0, length)).filter((stem) => stem.length > 3);
  // A dash keeps a name's number from running into the dose.
  const whole = (bare(latin).toUpperCase().slice(0, 8) || usual).replace(/\d$/, '$&-');
  const isNamesake = ({ name }: PrefixedProduct): boolean => bare(name) === bare(product.name);

  const takenStems = new Set(others.filter((other) => !isNamesake(other)).map(stemOf));
  const taken = new Set(others.map((other) => stemOf(other) + doseDigits(other.dose)));
  const prefixOf = (stem: string, mark = ''): string =>
    stem.slice(0, MAX_PREFIX_LENGTH - digits.length - mark.length) + mark + digits;
  const stems = [
    ...others.filter(isNamesake).map(stemOf),
    ...[usual, ...longer, whole].filter((stem) => !takenStems.has(stem)),
  ];
  const free = stems.map((stem) => prefixOf(stem)).find((prefix) => !taken.has(prefix));
  if (free !== undefined) return free;
  for (let number = 2; ; number++) {
    const prefix = prefixOf(usual, `${number}-`);
    if (!taken.has(prefix)) return prefix;
  }
}

function bare(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

function stemOf({ prefix, dose }: PrefixedProduct): string {
  const digits = doseDigits(dose);
  return prefix.endsWith(digits) ? prefix.slice(0, -digits.length) : prefix;
}
