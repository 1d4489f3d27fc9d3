const GROUPED = /^[1-9]\d{0,2}([,.' ])\d{3}(\1\d{3})*$/;
const WITH_POINT = /^([1-9]\d*)[.,]00?$/;
const EXPONENT = /^(\d)[.,]?(\d*)E\+(\d\d)$/i;

/** `1001` for `1,001`, `1001.0` or `1.001E+03`: what a number was before a spreadsheet dressed it up. */
export function withoutNumberFormat(text: string): string {
  const plain = text.normalize('NFKC');
  if (/^\d+$/.test(plain)) return plain;
  if (GROUPED.test(plain)) return plain.replace(/\D/g, '');
  const [, whole, fraction = '', exponent] = EXPONENT.exec(plain) ?? [];
  const places = Number(exponent);
  if (fraction.length >= places && /^0*$/.test(fraction.slice(places)))
    return whole + fraction.slice(0, places);
  return WITH_POINT.exec(plain)?.[1] ?? text;
}

/** True for the likes of `1.23E+11`, whose last digits are lost. */
export function isRoundedNumber(text: string): boolean {
  return EXPONENT.test(text) && withoutNumberFormat(text) === text;
}
