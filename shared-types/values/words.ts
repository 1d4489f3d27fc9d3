export const FILL_IN_REQUIRED = 'Please fill in all required fields';

/** "12,345", whatever the device's language. Not by `Intl`, whose first use would slow the app's start. */
export function formatCount(count: number): string {
  return String(Number(count.toFixed(3))).replace(/^-?\d{4,}/, (digits) =>
    digits.replace(/\B(?=(\d{3})+$)/g, ','),
  );
}

/** `counted(1, 'vial')` is "1 vial"; `counted(2, 'batch', 'batches')` is "2 batches". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
