import pg from 'pg';
import type { z } from 'zod';
import { attentionItemFor } from '#shared-types/attention/attention-item.ts';
import { envelopeSchema, subjectOf } from '#shared-types/commands/command.ts';
import { plan } from '#shared-types/commands/plan.ts';
import { readAhead } from '#shared-types/commands/read-ahead.ts';
import { parseOrRefuse, Refusal, UnknownRow } from '#shared-types/commands/refusal.ts';
import { COMMANDS } from '#shared-types/commands/registry.ts';
import type { PushReply, PushResult, pushRequest } from '#shared-types/sync/protocol.ts';
import type { Services } from '../services.ts';
import { execute, type Author } from '../store/execute.ts';
import type { Writer } from '../store/writer.ts';
import { findFork } from './fork.ts';

type Request = z.output<typeof pushRequest>;
type Pushed = Request['commands'][number];

interface Push {
  author: Author;
  giveUp: string[];
  /** Records with a waiting command, which later commands must not overtake. */
  heldSubjects: Set<string>;
}

export async function push(
  services: Services,
  author: Author,
  { cursor, commands, giveUp }: Request,
): Promise<PushReply> {
  const fork = await findFork(services.db, cursor);
  if (fork) return fork;
  const startPush = (): Push => ({ author, giveUp, heldSubjects: new Set() });
  try {
    return {
      type: 'pushed',
      results: await execute(services, author, (writer) => applyAll(writer, startPush(), commands)),
    };
  } catch (error) {
    if (!isCommandsFault(error)) throw error;
    return { type: 'pushed', results: await applySingly(services, startPush(), commands) };
  }
}

/** One command broke the whole commit in a way that no rule foresaw. Alone, it holds up no other. */
async function applySingly(services: Services, state: Push, commands: Pushed[]): Promise<PushResult[]> {
  const results: PushResult[] = [];
  for (const pushed of commands) {
    try {
      results.push(...(await execute(services, state.author, (writer) => applyAll(writer, state, [pushed]))));
    } catch (error) {
      if (!isCommandsFault(error)) throw error;
      services.log.error({ err: error, commandId: pushed.id }, 'A command could not be stored');
      results.push(
        await execute(services, state.author, (writer) =>
          refuse(writer, state, pushed, 'The server could not store it'),
        ),
      );
    }
  }
  return results;
}

/** Bad data, a broken constraint or a bug, as opposed to an outage, after which the tablet simply tries again. */
function isCommandsFault(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) return /^(22|23|54)/.test(error.code ?? '');
  return error instanceof TypeError || error instanceof RangeError;
}

async function applyAll(writer: Writer, state: Push, commands: Pushed[]): Promise<PushResult[]> {
  const receipts = await writer
    .trx('receipts')
    .whereRaw('id = any(?)', [commands.map(({ id }) => id)])
    .select<PushResult[]>('id', 'outcome');
  const settled = new Map(receipts.map((receipt) => [receipt.id, receipt.outcome]));
  await readAhead(
    writer.stored,
    commands.filter(({ id }) => !settled.has(id)),
  );
  const results: PushResult[] = [];
  for (const pushed of commands) {
    const key = pushed.id.toLowerCase();
    const outcome = settled.get(key);
    const result = outcome
      ? { id: pushed.id, outcome, isRepeat: true }
      : await applyOne(writer, state, pushed);
    if (result.outcome !== 'wait') settled.set(key, result.outcome);
    results.push(result);
  }
  return results;
}

async function applyOne(writer: Writer, state: Push, pushed: Pushed): Promise<PushResult> {
  const subject = subjectOf({ input: pushed.input });
  const wait = async (reason: string): Promise<PushResult> => {
    if (state.giveUp.includes(pushed.id)) return refuse(writer, state, pushed, reason);
    if (subject !== undefined) state.heldSubjects.add(subject);
    return { id: pushed.id, outcome: 'wait', reason };
  };
  try {
    const envelope = parseOrRefuse(envelopeSchema, pushed);
    const command = COMMANDS.get(envelope.name);
    // A tablet can be a release ahead of one server among several.
    if (!command) return await wait('This server does not know that kind of change');
    if (subject !== undefined && state.heldSubjects.has(subject))
      return await wait('An earlier change to the same record is waiting');
    const { changes } = await plan(writer.rows, command, envelope, 'sync');
    await writer.settle(envelope, 'applied', changes);
    return { id: pushed.id, outcome: 'applied' };
  } catch (error) {
    if (error instanceof UnknownRow) return wait(error.message);
    if (error instanceof Refusal) return refuse(writer, state, pushed, error.message);
    throw error;
  }
}

async function refuse(writer: Writer, { author }: Push, pushed: Pushed, reason: string): Promise<PushResult> {
  const command = typeof pushed.name === 'string' ? COMMANDS.get(pushed.name) : undefined;
  const envelope = { id: pushed.id, name: command?.name ?? 'unknown', at: writer.now, input: pushed.input };
  const message = `“${command?.title ?? 'A change'}” from ${author.name} was not saved. ${reason}.`;
  const row = attentionItemFor(
    { kind: 'refused', message, refusedCommand: JSON.stringify(pushed) },
    envelope,
  );
  await writer.settle(envelope, 'refused', [{ table: 'attentionItems', row }]);
  return { id: pushed.id, outcome: 'refused', reason };
}
