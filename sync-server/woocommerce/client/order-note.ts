import { fieldsOf } from '../orders/read-order.ts';

export interface OrderNote {
  /** HTML. */
  text: string;
  /** The store emails such a note at once, and shows it in the customer's account. */
  isForCustomer: boolean;
}

export function readNote(raw: unknown): OrderNote {
  const { note, customer_note: isForCustomer } = fieldsOf(raw);
  return { text: typeof note === 'string' ? note : '', isForCustomer: isForCustomer === true };
}
