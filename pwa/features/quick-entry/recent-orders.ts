import { useState } from 'react';
import { z } from 'zod';

const KEY = 'recent-orders';
const KEPT = 5;

function read(): string[] {
  try {
    return z.array(z.string()).parse(JSON.parse(sessionStorage.getItem(KEY) ?? '[]'));
  } catch {
    return [];
  }
}

/** The last few order numbers entered here. Only a reminder, so losing it costs nothing. */
export function useRecentOrders(): [numbers: string[], add: (orderNumber: string) => void] {
  const [numbers, setNumbers] = useState(read);
  function add(orderNumber: string): void {
    const next = [orderNumber, ...numbers.filter((each) => each !== orderNumber)].slice(0, KEPT);
    setNumbers(next);
    try {
      sessionStorage.setItem(KEY, JSON.stringify(next));
    } catch {
      // The order itself is saved.
    }
  }
  return [numbers, add];
}
