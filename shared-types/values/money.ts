/** `"12.5"` is 1250. Anything but a plain amount with at most two decimals is NaN, which no schema accepts. */
export function parseCents(amount: string): number {
  const match = /^(-?)(\d*)(?:\.(\d{0,2})0*)?$/.exec(amount.trim());
  if (!match || !/\d/.test(amount)) return Number.NaN;
  const [, sign, whole = '', fraction = ''] = match;
  return Number(`${sign}${whole}${fraction.padEnd(2, '0')}`);
}

/** 1250 is `"12.50"`: the form that inputs, files and REST replies use. */
export function centsToDecimal(cents: number): string {
  return (cents / 100).toFixed(2);
}

const formatters = new Map<string, Intl.NumberFormat>();

export function formatMoney(cents: number, currency = 'USD'): string {
  if (!/^[A-Z]{3}$/.test(currency)) return `${centsToDecimal(cents)} ${currency}`.trim();
  let formatter = formatters.get(currency);
  if (!formatter) {
    formatter = new Intl.NumberFormat('en-US', { style: 'currency', currency, minimumFractionDigits: 2 });
    formatters.set(currency, formatter);
  }
  return formatter.format(cents / 100);
}
