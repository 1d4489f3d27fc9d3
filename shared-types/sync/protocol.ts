import { z } from 'zod';
import type { Row, TableName } from '../commands/tables.ts';
import { requiredText } from '../values/fields.ts';

export const MAX_JSON_BYTES = 1024 * 1024;
export const MAX_PUSH_COMMANDS = 500;
/** Well under the body limit of the server, and of a proxy left at its defaults. */
export const MAX_PUSH_BYTES = 256 * 1024;
const MAX_PAGE_ROWS = 2000;
export const MAX_AWAITED_RECEIPTS = 1000;

const version = z.int().min(0);

/**
 * `version` and `token` name the newest commit that the tablet has heard of. A server that does not know the
 * pair has been restored from a backup. `position` is how far the rows have come; at the end of a pull it is `version`.
 */
const cursorSchema = z.object({ version, token: z.string().regex(/^\w{0,64}$/), position: version });
export type Cursor = z.infer<typeof cursorSchema>;

export const deviceNameField = requiredText('Device name', 60);

export const pushRequest = z.object({
  cursor: cursorSchema.nullable(),
  /** Only the id is checked here, so that one bad command cannot turn the others away. */
  commands: z.array(z.looseObject({ id: z.uuid() })).max(MAX_PUSH_COMMANDS),
  /** Commands that have waited long enough, and should go under the bell instead. */
  giveUp: z.array(z.uuid()).max(MAX_PUSH_COMMANDS).default([]),
});
export type PushRequest = z.input<typeof pushRequest>;

export const pullRequest = z.object({
  cursor: cursorSchema.nullable(),
  /** The version at which the tablet last got its receipts. */
  receiptsAfter: version.default(0),
  /** Commands that a push called repeats, whose receipts may be older than that or another device's. */
  awaiting: z.array(z.uuid()).max(MAX_AWAITED_RECEIPTS).default([]),
  deviceName: deviceNameField.optional(),
  pageRows: z.int().min(1).max(MAX_PAGE_ROWS).default(MAX_PAGE_ROWS),
});
export type PullRequest = z.input<typeof pullRequest>;

const forked = z.object({ type: z.literal('forked'), replay: z.boolean() });
export type Forked = z.infer<typeof forked>;

const pushResult = z.object({
  id: z.uuid(),
  outcome: z.enum(['applied', 'refused', 'wait']),
  reason: z.string().optional(),
  /** It had been settled before this push. */
  isRepeat: z.boolean().optional(),
});
export type PushResult = z.infer<typeof pushResult>;

export const pushReply = z.discriminatedUnion('type', [
  forked,
  z.object({ type: z.literal('pushed'), results: z.array(pushResult) }),
]);
export type PushReply = z.infer<typeof pushReply>;

export type RowsByTable = { [Table in TableName]?: Row<Table>[] };

const page = z.object({
  type: z.literal('page'),
  cursor: cursorSchema,
  // The server checked these rows as it wrote them; checking 300,000 again would slow a first sync.
  rows: z.custom<RowsByTable>(
    (rows) => typeof rows === 'object' && rows !== null && Object.values(rows).every(Array.isArray),
  ),
  /** On the last page: the commands whose effects, or refusals, these pages hold. */
  receipts: z.array(z.string()),
  /** By the server's clock, which ages the journal: a tablet's own may be a year off. */
  at: z.iso.datetime(),
});
export type Page = z.infer<typeof page>;

export const pullReply = z.discriminatedUnion('type', [forked, page]);

export function isComplete(cursor: Cursor): boolean {
  return cursor.position >= cursor.version;
}

export const signInRequest = z.object({
  password: z
    .string('Password is required')
    .min(1, 'Password is required')
    .max(1024, 'Password must be at most 1024 characters'),
  /** A tablet names itself, and gets the session's token to keep beside its data. */
  device: z.object({ id: z.uuid(), name: deviceNameField }).optional(),
});
export const signInReply = z.object({ token: z.string() });

export const errorReply = z.object({ code: z.string(), message: z.string(), field: z.string().optional() });
export type ErrorReply = z.infer<typeof errorReply>;
