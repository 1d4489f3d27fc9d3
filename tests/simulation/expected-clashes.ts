import { subjectOf, type Envelope } from '#shared-types/commands/command.ts';
import type { Row } from '#shared-types/commands/tables.ts';
import { ordersWithNumber } from '#shared-types/orders/find-order.ts';
import type { OrderFields } from '#shared-types/orders/order.ts';
import { databaseSource } from '#sync-server/data/rows.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';
import type { Server } from './checks.ts';

/** The saves that may raise a clash though they crossed no other work. */
export class ExpectedClashes {
  /** Until one of these has synced, its tablet may show it on the wrong order, so work done meanwhile can clash. */
  private readonly blindEntries = new Set<string>();

  constructor(
    private readonly server: Server,
    private readonly count: (event: string) => void,
  ) {}

  /** For a command that has just been saved, with the rows that its tablet showed before. */
  async includes(
    tablet: TestTablet,
    envelope: Envelope,
    orders: Row<'orders'>[],
    reports: Row<'labReports'>[],
  ) {
    if (await this.isEnteredBlind(tablet, envelope, orders)) this.blindEntries.add(envelope.id);
    return (
      isOffered(envelope) ||
      wasLeftOpen(envelope, orders, reports) ||
      tablet.view.state.value!.outbox.some((each) => this.blindEntries.has(each.envelope.id))
    );
  }

  /** A packer cannot see an old order, nor the email that tells two apart, so an entry under its number can clash with it. */
  private async isEnteredBlind(tablet: TestTablet, { name, input }: Envelope, shown: Row<'orders'>[]) {
    if (tablet.role === 'owner' || name !== 'orders.record') return false;
    const orders = await ordersWithNumber(
      databaseSource(this.server.services.db),
      (input as OrderFields).orderNumber,
    );
    const isOld = orders.some(({ id }) => !shown.some((order) => order.id === id));
    if (isOld) this.count("old order's number");
    return isOld || orders.some(({ customerEmail }) => customerEmail !== '');
  }
}

/** A button under the bell holds the value that it was offered against. Like an open form, it can cross a later edit. */
function isOffered({ name, input }: Envelope) {
  return /^(batches|labReports)\.edit$/.test(name) && !('stamps' in (input as object));
}

/** No screen offers to edit a withdrawn report, or to delete an order again, so that is a form which was left open. */
function wasLeftOpen(envelope: Envelope, orders: Row<'orders'>[], reports: Row<'labReports'>[]) {
  const isSubject = ({ id }: Row) => id === subjectOf(envelope);
  if (envelope.name === 'orders.delete') return orders.find(isSubject)?.listing === 'removed';
  return envelope.name === 'labReports.edit' && Boolean(reports.find(isSubject)?.withdrawnAt);
}
