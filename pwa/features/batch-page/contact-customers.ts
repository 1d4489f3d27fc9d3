import { verifyUrl } from '#shared-types/batches/verify-url.ts';
import { markContacted, MAX_MARKS_AT_ONCE } from '#shared-types/recalls/commands.ts';
import type { Recall } from '#shared-types/recalls/recall.ts';
import type { Recipient } from '#shared-types/recalls/recipients.ts';
import { configuredPublicUrl, type Settings } from '#shared-types/settings/settings.ts';
import { toCsv } from '#shared-types/spreadsheets/csv-text.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import type { Tablet } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';

type Named = Pick<BatchEntry, 'batch' | 'product'>;

export function recipientsCsv(
  { batch, product }: Named,
  recipients: Recipient[],
  isRecalled: boolean,
): string {
  const columns: Record<string, (recipient: Recipient) => string> = {
    'Order Number': ({ order }) => order.orderNumber,
    'Customer Name': ({ order }) => order.customerName,
    'Customer Email': ({ order }) => order.customerEmail,
    Phone: ({ order }) => order.store?.billing.phone ?? '',
    'Order Date': ({ order }) => order.orderDate,
    'Packed On': ({ packedOn }) => packedOn,
    Product: () => product,
    'Batch Code': () => batch.batchCode,
    Quantity: ({ quantity }) => String(quantity),
    ...(isRecalled && { Contacted: ({ marks }: Recipient) => (marks.length > 0 ? 'yes' : 'no') }),
    Deleted: ({ isDeleted, vialsReturned }) =>
      isDeleted ? `yes, vials ${vialsReturned ? '' : 'not '}returned` : 'no',
    ...(recipients.some(({ returned }) => returned > 0) && {
      Returned: ({ returned }: Recipient) => String(returned),
    }),
  };
  return toCsv([
    Object.keys(columns),
    ...recipients.map((each) => Object.values(columns).map((cell) => cell(each))),
  ]);
}

/** Made from the public notice alone: the reason is for staff. */
export function draftMessage(
  { batch, product }: Named,
  { publicNotice, recalledOn }: Pick<Recall, 'publicNotice' | 'recalledOn'>,
  settings: Settings,
): { subject: string; body: string } {
  const publicUrl = configuredPublicUrl(settings);
  const paragraphs = [
    'Hello,',
    `Our records show that your order included ${product} from batch ${batch.batchCode}. We recalled this batch on ${formatDate(recalledOn)}.`,
    publicNotice,
    `The batch code is printed on the label.${publicUrl && ` You can check it at ${verifyUrl(publicUrl, batch.batchCode)}`}`,
    `If you have questions, reply to this message${settings.supportEmail && ` or write to ${settings.supportEmail}`}.`,
    settings.shopName,
  ];
  return { subject: `Recall of ${product}, batch ${batch.batchCode}`, body: paragraphs.join('\n\n') };
}

export function uncontacted(recipients: Recipient[]): Recipient[] {
  return recipients.filter(({ marks }) => marks.length === 0);
}

/** Each address once, whatever its letter case. */
export function emailsOf(recipients: Recipient[]): string[] {
  const emails = recipients.map(({ order }) => order.customerEmail).filter(Boolean);
  return [...new Map(emails.map((email) => [email.toLowerCase(), email])).values()];
}

export async function markAll(
  tablet: Tablet,
  recall: Pick<Recall, 'id'>,
  recipients: Recipient[],
): Promise<void> {
  for (let start = 0; start < recipients.length; start += MAX_MARKS_AT_ONCE) {
    const orderIds = recipients.slice(start, start + MAX_MARKS_AT_ONCE).map(({ order }) => order.id);
    await tablet.run(markContacted, { id: recall.id, orderIds, isContacted: true });
  }
}

export async function unmark(tablet: Tablet, { marks }: Recipient): Promise<void> {
  for (const { recallId, orderId } of marks)
    await tablet.run(markContacted, { id: recallId, orderIds: [orderId], isContacted: false });
}
