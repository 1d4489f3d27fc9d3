import { z } from 'zod';
import { roleField } from '../access/person.ts';
import { limitsField } from '../lab-reports/limits.ts';
import { orderedSchema } from '../store/store-order.ts';
import { instant } from '../values/fields.ts';
import type { RowSource } from './row-source.ts';
import { stampsField } from './stamps.ts';
import type { CommandTransaction } from './transaction.ts';

export interface Command<Schema extends z.ZodType = z.ZodType> {
  /** Stored in outboxes, so it never changes once shipped. */
  name: string;
  /** What a person would call it, for the attention list and history. */
  title: string;
  /** Its `id` names the record that the command is about. Outboxes and logs hold it, so it only ever gains optional fields. */
  input: Schema;
  /** How long the shop's log keeps it, if not for the usual time. */
  logged?: 'never' | 'for ever';
  /** Without this, only an owner may run it. */
  allowsPacker?(input: z.output<Schema>, rows: RowSource): boolean | Promise<boolean>;
  run(tx: CommandTransaction, input: z.output<Schema>): Promise<void>;
}

export function defineCommand<Schema extends z.ZodType>(command: Command<Schema>): Command<Schema> {
  return command;
}

export type InputOf<Given extends Command> = z.input<Given['input']>;

/** One use of a command, as it is queued, pushed and logged. */
export const envelopeSchema = z.object({
  id: z.uuid(),
  name: z.string().max(100),
  at: instant,
  input: z.unknown(),
  /** The stamps that its author had seen. */
  stamps: stampsField.optional(),
  /** What a tablet's own clock read, and when it had last synced. The server checks `at` against these. */
  clock: z.object({ deviceTime: instant, syncedAt: instant.nullable() }).optional(),
  /** What the store's order asked for, as its packer saw it. */
  ordered: orderedSchema.optional(),
  /** The limits that its author's lab results were held to. */
  limits: limitsField.optional(),
  /** Who made it. Absent from the server's own commands, and from those of release 1.0. */
  author: z
    .object({ id: z.string().max(200), name: z.string().max(200), role: roleField, signature: z.string() })
    .optional(),
  /** An owner's copy of the held command with this id. It runs under that id, which its author's later stamps include. */
  accepts: z.uuid().optional(),
});
export type Envelope = z.infer<typeof envelopeSchema>;

/** The id of the record that a command is about. Commands about one record apply in the order they were made. */
export function subjectOf({ input }: { input?: unknown }): string | undefined {
  const id: unknown = typeof input === 'object' && input !== null ? Reflect.get(input, 'id') : undefined;
  return typeof id === 'string' ? id : undefined;
}

/** What a command's author signs, with HMAC-SHA-256, so that anyone's session can carry it to the server. */
export function signedTextOf({
  id,
  name,
  at,
  input,
  stamps,
  accepts,
}: Partial<Record<keyof Envelope, unknown>>): string {
  return JSON.stringify([id, name, at, input, stamps, accepts]);
}
