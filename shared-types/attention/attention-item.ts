import { z } from 'zod';
import { rowBasics } from '../values/fields.ts';
import { hashOf } from '../values/hash.ts';

/** Commands that mend an item, offered as one button. A forced step is an answer that its warnings cannot change. */
const fix = z.object({
  label: z.string(),
  steps: z.array(z.object({ name: z.string(), input: z.unknown(), force: z.boolean().optional() })),
});
export type Fix = z.infer<typeof fix>;

/** Something under the bell. Settling it makes it a tombstone. */
export const attentionItemRow = z.object({
  ...rowBasics,
  kind: z.enum([
    'conflict',
    'deleted',
    'restored',
    'refused',
    'held',
    'duplicate-code',
    'relabel',
    'unfit-batch',
    'failed-test',
    'outside-limit',
    'needs-coa',
    'wrong-product',
    'oversold',
    'recount',
    'duplicate-order',
    'order-changed',
    'packed-twice',
    'store-not-told',
    'not-restored',
    'disk-low',
    'backup-failed',
    'backup-not-copied',
  ]),
  message: z.string(),
  /** The record that it is about. */
  subjectTable: z.string().nullable(),
  subjectId: z.string().nullable(),
  fixes: z.array(fix),
  /** Set if the item is about an ongoing state, not one event. Once settled, it comes back only if these change. */
  facts: z.string().nullable(),
  /** Items with one cause, such as one recalled batch in many orders, show as one entry. */
  groupId: z.string().nullable(),
  /** A refused or held command, as JSON text, which can hold what PostgreSQL would turn down as data. */
  refusedCommand: z.string().nullable(),
});
export type AttentionItem = z.infer<typeof attentionItemRow>;
export type AttentionKind = AttentionItem['kind'];

export interface Notice {
  kind: AttentionKind;
  message: string;
  table?: string;
  rowId?: string;
  /** The record to open, if it is not `rowId`. */
  subjectId?: string;
  /** Tells apart two notices of one kind, about one record, from one command. */
  topic?: string;
  /** Names an ongoing state of the record. It gets one item, however many commands report it. */
  standsFor?: string;
  facts?: string;
  groupId?: string;
  fixes?: Fix[];
  refusedCommand?: string;
}

export function stateItemId(rowId: string, standsFor: string): string {
  return `${rowId.slice(0, 120)}:${hashOf(`${rowId}/${standsFor}`).toString(36)}`;
}

/** The id follows from the command or the record, so an item settled on a tablet before it syncs is settled everywhere. */
export function attentionItemFor(notice: Notice, cause: { id: string; at: string }): AttentionItem {
  const { kind, rowId, topic, standsFor } = notice;
  return {
    id:
      standsFor === undefined
        ? `${cause.id}.${kind}.${hashOf(`${rowId}/${topic}`).toString(36)}`
        : stateItemId(rowId ?? '', standsFor),
    createdAt: cause.at,
    deletedAt: null,
    kind,
    message: notice.message.replaceAll('\0', '').toWellFormed(),
    subjectTable: notice.table ?? null,
    subjectId: notice.subjectId ?? rowId ?? null,
    fixes: notice.fixes ?? [],
    facts: standsFor === undefined ? null : (notice.facts ?? cause.id),
    groupId: notice.groupId ?? null,
    refusedCommand: notice.refusedCommand ?? null,
  };
}
