import { z } from 'zod';
import { rowBasics } from '../values/fields.ts';

const step = z.object({ name: z.string(), input: z.unknown() });
export type Step = z.infer<typeof step>;

/** Something under the bell. Settling it makes it a tombstone. */
export const attentionItemRow = z.object({
  ...rowBasics,
  kind: z.enum([
    'conflict',
    'deleted',
    'restored',
    'refused',
    'duplicate-code',
    'relabel',
    'unfit-batch',
    'wrong-product',
    'oversold',
    'recount',
    'duplicate-order',
    'order-changed',
  ]),
  message: z.string(),
  /** The record that it is about. */
  subjectTable: z.string().nullable(),
  subjectId: z.string().nullable(),
  /** Commands that mend it, offered as one button. */
  fix: z.object({ label: z.string(), steps: z.array(step) }).nullable(),
  /** A refused command, as JSON text, which can hold what PostgreSQL would turn down as data. */
  refusedCommand: z.string().nullable(),
});
export type AttentionItem = z.infer<typeof attentionItemRow>;
export type AttentionKind = AttentionItem['kind'];

export interface Notice {
  kind: AttentionKind;
  message: string;
  table?: string;
  rowId?: string;
  /** Tells apart two notices of one kind, about one record, from one command. */
  topic?: string;
  fix?: AttentionItem['fix'];
  refusedCommand?: string;
}

/** The id follows from the command, so an item settled on a tablet before it syncs is settled everywhere. */
export function attentionItemFor(notice: Notice, cause: { id: string; at: string }): AttentionItem {
  return {
    id: `${cause.id}.${notice.kind}.${shortHash(`${notice.rowId}/${notice.topic}`)}`,
    createdAt: cause.at,
    deletedAt: null,
    kind: notice.kind,
    message: notice.message.replaceAll('\0', '').toWellFormed(),
    subjectTable: notice.table ?? null,
    subjectId: notice.rowId ?? null,
    fix: notice.fix ?? null,
    refusedCommand: notice.refusedCommand ?? null,
  };
}

/** FNV-1a. It only has to tell apart the few notices of one command. */
function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}
