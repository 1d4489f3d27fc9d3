export const LIST_PATH = '/woo-orders';

export function benchPath(orderId: string): string {
  return `${LIST_PATH}?pack=${encodeURIComponent(orderId)}`;
}

/** Leads to the bench of whichever order is next to pack. */
export function nextOrderPath(orderId: string): string {
  return `${LIST_PATH}?after=${encodeURIComponent(orderId)}`;
}
