export const FILL_IN_REQUIRED = 'Please fill in all required fields';

/** "12,345", whatever the device's language. */
export function formatCount(count: number): string {
  // The first use of `Intl` takes a noticeable part of a cold start.
  return Number.isInteger(count) && Math.abs(count) < 1000 ? String(count) : count.toLocaleString('en-US');
}

/** `counted(1, 'vial')` is "1 vial"; `counted(2, 'batch', 'batches')` is "2 batches". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
