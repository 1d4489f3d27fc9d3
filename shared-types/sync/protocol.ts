import { z } from 'zod';
import { signedInPerson } from '../access/person.ts';
import { envelopeSchema } from '../commands/command.ts';
import type { Row, TableName } from '../commands/tables.ts';
import { calendarDate, requiredText, rowId, text } from '../values/fields.ts';

/** Goes up with every change to a table, a command or this protocol. The server speaks only its own. */
export const SCHEMA_VERSION = 5;

export const MAX_JSON_BYTES = 1024 * 1024;
export const MAX_PUSH_COMMANDS = 500;
/** Well under the body limit of the server, and of a proxy left at its defaults. */
export const MAX_PUSH_BYTES = 256 * 1024;
export const PAGE_ROWS = 2000;
/** For a first sync on a fast link, when nobody is working and fewer, larger pages are quicker. */
export const MAX_PAGE_ROWS = 8000;
export const MAX_AWAITED_RECEIPTS = 1000;
/** How long the shop's log keeps a command. There is no cap on its size, or one import could push out what matters. */
export const LOG_DAYS = 90;

/** How far back a packer's tablet holds orders that are not open, and stock movements. */
export const RECENT_DAYS = 30;

/** Two clocks that are this close count as the same. */
export const CLOCK_TOLERANCE_MS = 5 * 60_000;

const version = z.int().min(0);

/** Which orders a packer's tablet was sent. Only the server reads it. */
const packerScope = z.object({
  /** The first of the recent days. */
  since: calendarDate('Date'),
  /** The statuses that counted as completed, hashed. */
  statuses: z.int(),
  /** The newest commit when its first page was pulled. It holds nothing that was already old by then. */
  from: version,
});
export type PackerScope = z.infer<typeof packerScope>;

/**
 * `version` and `token` name the newest commit that the tablet has heard of. If the server has no such commit, it has
 * been restored from an older backup. `position` is how far the rows have come; at the end of a pull it is `version`.
 */
const cursorSchema = z.object({
  version,
  token: z.string().regex(/^\w{0,64}$/),
  position: version,
  scope: packerScope.optional(),
});
export type Cursor = z.infer<typeof cursorSchema>;

export const deviceNameField = requiredText('Device name', 60);

/** Sealed by the server. It says whose log a tablet holds, and what the newest commit was when it last pulled. */
const checkpoint = z.string().max(2000);

/** The tablet's shop, cursor and logs, which every push and pull sends. */
const syncPosition = z.object({
  schema: z.literal(SCHEMA_VERSION),
  /** Null until its first pull. */
  shopId: z.string().max(100).nullable().default(null),
  cursor: cursorSchema.nullable(),
  /** The log that goes with the cursor. With no cursor, all that it holds: the server goes no further until it has their work. */
  logs: z.array(z.object({ checkpoint, version })).max(100).default([]),
});
export type SyncPosition = z.output<typeof syncPosition>;

export const pushRequest = syncPosition.extend({
  /** Only the id is checked here, so that one bad command cannot turn the others away. */
  commands: z.array(z.looseObject({ id: z.uuid() })).max(MAX_PUSH_COMMANDS),
  /** Commands that have waited long enough, and should go under the bell instead. */
  giveUp: z.array(z.uuid()).max(MAX_PUSH_COMMANDS).default([]),
  /** What the device's own clock reads now, which tells the server how far off it is. */
  deviceTime: z.iso.datetime().optional(),
});
export type PushRequest = z.input<typeof pushRequest>;

export const pullRequest = syncPosition.extend({
  /** How far its log has come. A first sync gives none, and gets no entries. */
  logAfter: version.optional(),
  /** The version at which the tablet last got its receipts. */
  receiptsAfter: version.default(0),
  /** Commands that a push called repeats, whose receipts may be older than that or another device's. */
  awaiting: z.array(z.uuid()).max(MAX_AWAITED_RECEIPTS).default([]),
  /** It has heard of the recalls up to here. A first sync shows nothing until it ends, and gives none. */
  recallsAfter: version.optional(),
  /** The tablet has just pushed all that it holds. */
  isAllSent: z.boolean().default(false),
  deviceName: deviceNameField.optional(),
  pageRows: z.int().min(1).max(MAX_PAGE_ROWS).default(PAGE_ROWS),
  logBytes: z.int().min(1).max(MAX_PUSH_BYTES).default(MAX_PUSH_BYTES),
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

type RowsByTable = { [Table in TableName]?: Row<Table>[] };

function hasLists(byTable: unknown): boolean {
  return typeof byTable === 'object' && byTable !== null && Object.values(byTable).every(Array.isArray);
}

const logEntry = z.object({
  version,
  /** Absent from an entry that is kept for ever. */
  expiresAt: z.iso.datetime().optional(),
  sealed: z.string(),
});
export type LogEntry = z.infer<typeof logEntry>;

/** What a restored server still waits for. Until it has all that, the public pages show no green. */
const recoveryStatus = z.object({
  awaitedDevices: z
    .array(z.string())
    .describe('The names of the devices that have yet to hand back their logs'),
  needsAnyLog: z.boolean().describe('No device synced in the week before the backup, so any one log will do'),
  hasGap: z.boolean().describe('Some work is known to be missing from the logs that are back'),
});
export type RecoveryStatus = z.infer<typeof recoveryStatus>;
export const recoveryReply = z.object({ recovery: recoveryStatus.nullable() });

export const deviceInUse = z.object({ id: z.string(), name: z.string() });
export type DeviceInUse = z.infer<typeof deviceInUse>;

/** By the server's clock: a tablet's own may be a year off. */
const at = z.iso.datetime();

const page = z.object({
  type: z.literal('page'),
  shopId: z.string(),
  cursor: cursorSchema,
  person: signedInPerson,
  /** The rows start again here: the tablet had none, or has those of another role. */
  isFirst: z.boolean(),
  /** The ids of rows that a packer's tablet must no longer hold. */
  dropped: z.custom<{ [Table in TableName]?: string[] }>(hasLists),
  // The server checked these rows as it wrote them; checking 300,000 again would slow a first sync.
  rows: z.custom<RowsByTable>(hasLists),
  /** On the last page: the commands whose effects, or refusals, these pages hold. */
  receipts: z.array(z.string()),
  /** On any other: a signed command for each recall in force that came after `recallsAfter`, which the tablet queues at once. */
  recallsAhead: z.array(envelopeSchema),
  /** On the last page: the devices that a restore would wait for. */
  devicesInUse: z.array(deviceInUse),
  /** On the last page: commands that other devices have pushed, and may not know to be applied. */
  unconfirmedIds: z.array(z.uuid()),
  /** On the last page: the entries after `logAfter`, and how far they bring the log. It is whole once that is the cursor's version. */
  log: z.object({ entries: z.array(logEntry), position: version }),
  checkpoint,
  /** If the shop was rebuilt from a device, the version of that device's rows. Otherwise 0. */
  rebuiltFrom: version,
  recovery: recoveryStatus.nullable(),
  at,
});
export type Page = z.infer<typeof page>;

export const pullReply = z.discriminatedUnion('type', [
  forked,
  z.object({ type: z.literal('current'), at }),
  page,
]);

/** One log's entries after `from`, up to `to` or, if that is null, to its end. A tablet first asks with no part. */
export const returnLogRequest = z.object({
  schema: z.literal(SCHEMA_VERSION),
  checkpoint,
  /** The tablet holds nothing later that bears on a verdict. */
  isAll: z.boolean(),
  /** Who is signed in on the tablet. */
  personId: rowId.optional(),
  /** It was told that it is revoked or its person disabled, which its log stops short of. */
  wasShutOut: z.boolean().default(false),
  part: z.object({ from: version, to: version.nullable(), entries: z.array(z.string()) }).optional(),
});
export type ReturnLogRequest = z.infer<typeof returnLogRequest>;

export const returnLogReply = z.object({
  /** The version that the next part starts after. Null when no more is wanted. */
  next: version.nullable(),
  /** A restore ends every session, so this is how a tablet then learns that it must drop the shop. */
  shutOut: z.enum(['revoked', 'disabled']).optional(),
});
export type ReturnLogReply = z.infer<typeof returnLogReply>;

/** A part of a file, for `PUT /api/files/{hash}`. An empty one only asks how much has arrived. */
export const uploadQuery = z.object({
  from: z.coerce.number().int().min(0).default(0).describe('The number of bytes that come before this part'),
  size: z.coerce
    .number()
    .int()
    .min(1)
    .optional()
    .describe('The size of the whole file, if it is sent in parts'),
});
export const uploadReply = z.object({
  id: z.string(),
  received: z.int().describe('How many of its bytes the server has. The next part starts there'),
});

export function isComplete(cursor: Cursor): boolean {
  return cursor.position >= cursor.version;
}

export const signInRequest = z.object({
  name: text('Name', 200).optional().describe("A person's name. Without one, the password is the shop's"),
  password: z
    .string('Password is required')
    .min(1, 'Password is required')
    .max(1024, 'Password must be at most 1024 characters'),
  /** A tablet names itself, and gets the session's token to keep beside its data. */
  device: z.object({ id: z.uuid(), name: deviceNameField }).optional(),
});
export const signInReply = z.object({ token: z.string(), person: signedInPerson });

export const errorReply = z.object({ code: z.string(), message: z.string(), field: z.string().optional() });
export type ErrorReply = z.infer<typeof errorReply>;
