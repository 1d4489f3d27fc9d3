import { z } from 'zod';
import { describeAuthor } from '#shared-types/access/person.ts';
import type { Notice } from '#shared-types/attention/attention-item.ts';
import { HELD } from '#shared-types/attention/held-commands.ts';
import { subjectOf, type Command, type Envelope } from '#shared-types/commands/command.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { followOrder } from '#shared-types/orders/find-order.ts';
import { orderFields } from '#shared-types/orders/order.ts';
import { rowId } from '#shared-types/values/fields.ts';
import { hashOf } from '#shared-types/values/hash.ts';
import type { Author } from '../data/history.ts';

/** For a command that its author may not run. One person's commands about one record make one entry under the bell. */
export async function heldNotice(
  rows: RowSource,
  command: Command,
  envelope: Envelope,
  author: Author,
  reason: string,
): Promise<Notice> {
  const subject = subjectOf(envelope) ?? envelope.id;
  const record = await describeRecord(rows, subject, envelope.input);
  const groupId = `${author.person?.id} ${hashOf(subject).toString(36)}`;
  const earlier = (await rows.findBy('attentionItems', 'kind', 'held')).filter(
    (item) => item.groupId === groupId,
  );
  return {
    kind: 'held',
    rowId: envelope.id,
    standsFor: HELD,
    facts: String(earlier.length + 1),
    groupId,
    message: `“${command.title}”${record ? ` (${record})` : ''} from ${describeAuthor(author)} was not recorded. ${reason}.`,
    refusedCommand: JSON.stringify(envelope),
  };
}

async function describeRecord(rows: RowSource, id: string, input: unknown): Promise<string | undefined> {
  const order =
    (await followOrder(rows, id)) ?? orderFields.pick({ orderNumber: true }).safeParse(input).data;
  if (order) return `order ${order.orderNumber}`;
  const { batchId = id } = z.object({ batchId: rowId }).safeParse(input).data ?? {};
  const code =
    (await rows.get('batches', batchId))?.batchCode ?? (await rows.get('inventoryItems', id))?.batchNumber;
  return code && `batch ${code}`;
}
