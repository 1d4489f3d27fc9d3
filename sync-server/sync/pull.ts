import type { Knex } from 'knex';
import type { z } from 'zod';
import type { Envelope } from '#shared-types/commands/command.ts';
import type { Row } from '#shared-types/commands/tables.ts';
import { isInForce } from '#shared-types/recalls/recall.ts';
import { commandsOfRecall } from '#shared-types/recalls/repeat-recall.ts';
import {
  isComplete,
  MAX_PUSH_COMMANDS,
  type Forked,
  type Page,
  type pullRequest,
} from '#shared-types/sync/protocol.ts';
import { PACKER_ROWS } from '../access/packer-view.ts';
import { withSigningKey } from '../access/people.ts';
import type { SessionState } from '../access/sessions.ts';
import { selectRows } from '../data/rows.ts';
import { readSyncState, type SyncState } from '../data/sync-state.ts';
import { devicesInUse } from '../recovery/devices-in-use.ts';
import { statusOf } from '../recovery/recovery.ts';
import type { Services } from '../services.ts';
import { checkpointFor } from '../shop-log/checkpoint.ts';
import { readLogPage } from '../shop-log/stored-log.ts';
import { signedByShop } from './authorship.ts';
import { findFork } from './fork.ts';
import { readOwnerPage, type RowsPage } from './owner-page.ts';
import { readPackerPage } from './packer-page.ts';
import { firstRecentDay } from './packer-scope.ts';

type Request = z.output<typeof pullRequest>;
/** A page whose rows are JSON text already. */
type TextPage = Omit<Page, 'rows'> & { rows: string };

type Reply = Forked | { type: 'current'; at: string } | TextPage;

export function replyAsJson(reply: Reply): string {
  if (reply.type !== 'page') return JSON.stringify(reply);
  const { rows, ...rest } = reply;
  return `${JSON.stringify(rest).slice(0, -1)},"rows":${rows}}`;
}

export async function pull(
  { db, clock }: Services,
  { device: { id: deviceId }, person }: SessionState,
  request: Request,
): Promise<Reply> {
  const at = clock().toISOString();
  const isOwner = person.role === 'owner';
  const hasRightRows = request.cursor?.scope?.since === (isOwner ? undefined : firstRecentDay(at));
  if (hasRightRows && isCurrent(request, await readSyncState(db))) return { type: 'current', at };
  // One snapshot, or a receipt could arrive without the row that a later commit has just moved ahead.
  return db.transaction(
    async (trx): Promise<Reply> => {
      const state = await readSyncState(trx);
      const fork = await findFork(trx, state, request);
      if (fork) return fork;
      const page = await (isOwner
        ? readOwnerPage(trx, state, request)
        : readPackerPage(trx, state, request, at));
      const isLast = isComplete(page.cursor);
      return {
        type: 'page',
        shopId: state.shopId,
        person: withSigningKey(state, person),
        ...page,
        receipts: isLast ? await receiptsFor(trx, deviceId, request) : [],
        recallsAhead: isLast ? [] : await newRecalls(trx, state, request, isOwner),
        devicesInUse: isLast && isOwner ? await devicesInUse(trx, at) : [],
        unconfirmedIds: isLast && isOwner ? await unconfirmedByOthers(trx, deviceId) : [],
        log: await readLog(trx, state, request, page),
        checkpoint: checkpointFor(deviceId, state),
        rebuiltFrom: state.rebuiltFrom,
        recovery: statusOf(state.recovery),
        at,
      };
    },
    { isolationLevel: 'repeatable read', readOnly: true },
  );
}

function isCurrent(
  { shopId, cursor, receiptsAfter, logAfter, awaiting }: Request,
  state: SyncState,
): boolean {
  return (
    shopId === state.shopId &&
    cursor?.token === state.token &&
    [cursor.position, receiptsAfter, logAfter].every((version) => version === state.version) &&
    awaiting.length === 0
  );
}

async function newRecalls(
  trx: Knex,
  state: SyncState,
  { recallsAfter }: Request,
  isOwner: boolean,
): Promise<Envelope[]> {
  if (recallsAfter === undefined) return [];
  const recalls = await selectRows(trx, 'recalls').where('version', '>', recallsAfter);
  return (recalls as Row<'recalls'>[])
    .filter(isInForce)
    .flatMap((recall) => commandsOfRecall(isOwner ? recall : PACKER_ROWS.recalls(recall)))
    .map((command) => signedByShop(state, command));
}

function unconfirmedByOthers(trx: Knex, deviceId: string): Promise<string[]> {
  return trx('devices')
    .joinRaw(
      `cross join lateral (
        select id from receipts where "deviceId" = devices.id and version > devices."pulledVersion"
        order by version desc limit ?) as unconfirmed`,
      [MAX_PUSH_COMMANDS],
    )
    .whereNot('devices.id', deviceId)
    .whereNotNull('pulledVersion')
    .pluck<string[]>('unconfirmed.id');
}

/** The rows come first. On a poor link, an entry that is too large to go with them gets a page to itself. */
async function readLog(
  trx: Knex,
  { version }: SyncState,
  { logAfter, logBytes }: Request,
  { cursor, rows }: RowsPage,
): Promise<Page['log']> {
  const none = { entries: [], position: logAfter ?? 0 };
  if (logAfter === undefined || !isComplete(cursor)) return none;
  const { entries, next } = await readLogPage(trx, logAfter, { maxBytes: logBytes });
  const bytes = entries.reduce((sum, { sealed }) => sum + sealed.length, 0);
  return bytes > 4 * logBytes && rows !== '{}' ? none : { entries, position: next ?? version };
}

function receiptsFor(trx: Knex, deviceId: string, { receiptsAfter, awaiting }: Request): Promise<string[]> {
  return trx('receipts')
    .whereRaw('("deviceId" = ? and version > ?) or id = any(?)', [deviceId, receiptsAfter, awaiting])
    .pluck<string[]>('id');
}
