import type { CommandTransaction } from '../commands/transaction.ts';
import { shipToOf } from '../packing/packing-status.ts';
import { daysBetween, formatDate, type CalendarDate } from '../values/calendar-date.ts';
import { areDifferentNames, type Order, type OrderFields } from './order.ts';

/** A little under a year, to catch last year's number typed by habit in January. */
const OLDEST_DAYS = 330;

export function askAboutOrderDate(
  tx: CommandTransaction,
  orderDate: CalendarDate,
  today: CalendarDate,
): void {
  if (orderDate > today) tx.ask(`The order date, ${formatDate(orderDate)}, is in the future.`);
  else if (orderDate < today && daysBetween(orderDate, today) > OLDEST_DAYS)
    tx.ask(`The order date, ${formatDate(orderDate)}, is ${daysBetween(orderDate, today)} days ago.`);
}

/** Says whose it is, since an entry under that number joins it. */
export function alreadyExistsWords(
  orderNumber: string,
  { customerName, customerEmail, store }: Order,
): string {
  const customer = customerName || customerEmail;
  const whose = `${store ? "the store's order" : 'the order'}${customer && ` for ${customer}`}`;
  return `Order ${orderNumber.trim()} already exists!${store || customer ? ` It is ${whose}.` : ''}`;
}

/** Whether a name is neither that of a store order's buyer nor the one that it ships to. */
export function isForAnotherCustomer({ store, customerName }: Order, enteredName: string): boolean {
  if (!store || enteredName === '') return false;
  const { firstName, lastName } = shipToOf(store);
  return [customerName, `${firstName} ${lastName}`].every((name) => areDifferentNames(name, enteredName));
}

/** Packing a store order by its number is the daily work. Only another name shows that a new order was meant. */
export function askIfAnotherCustomer(tx: CommandTransaction, entered: OrderFields, joined: Order): void {
  if (isForAnotherCustomer(joined, entered.customerName))
    tx.ask(
      `${alreadyExistsWords(entered.orderNumber, joined)} Saving adds ${entered.customerName}'s vials to it.`,
    );
}
