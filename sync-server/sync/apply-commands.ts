import type { Knex } from 'knex';
import { describeAuthor } from '#shared-types/access/person.ts';
import { attentionItemFor } from '#shared-types/attention/attention-item.ts';
import { envelopeSchema, subjectOf, type Command, type Envelope } from '#shared-types/commands/command.ts';
import type { Change } from '#shared-types/commands/overlay.ts';
import { plan } from '#shared-types/commands/plan.ts';
import { readAhead } from '#shared-types/commands/read-ahead.ts';
import { parseOrRefuse, Refusal, UnknownRow } from '#shared-types/commands/refusal.ts';
import type { PushResult } from '#shared-types/sync/protocol.ts';
import type { Receipt, Writer } from '../data/writer.ts';
import type { LoggedCommand } from '../shop-log/entries.ts';
import { heldNotice } from './held-work.ts';

interface Options<Arrival> {
  /** The commands that their sender may use. */
  known: ReadonlyMap<string, Command>;
  /** Why its author may not run a command, which is then held for an owner. A log's commands were judged when they first came. */
  objectionTo?(arrival: Arrival, command: Command, envelope: Envelope): Promise<string | undefined>;
  /** Whether a command that needs a record which is not here waits for it. Otherwise it is refused. */
  mayWait(id: string): boolean;
  /** Records with a waiting command, which later commands must not overtake. */
  heldSubjects: Set<string>;
}

/** By the id in lower case, for those that have a receipt. */
export async function storedOutcomes(db: Knex, ids: string[]): Promise<Map<string, Receipt['outcome']>> {
  const receipts = await db('receipts').whereRaw('id = any(?)', [ids]).select<Receipt[]>('id', 'outcome');
  return new Map(receipts.map(({ id, outcome }) => [id, outcome]));
}

/** Runs commands that were made earlier, on a tablet or before a restore. Each applies once, however often it comes. */
export async function applyCommands<Arrival extends LoggedCommand>(
  writer: Writer,
  arrivals: Arrival[],
  options: Options<Arrival>,
): Promise<PushResult[]> {
  const commands = arrivals.map(({ command }) => command);
  const settled = await storedOutcomes(
    writer.trx,
    commands.map(({ id }) => id),
  );
  const unsettled = commands.filter(({ id }) => !settled.has(id.toLowerCase()));
  for (const { id, outcome } of writer.receipts) settled.set(id, outcome);
  for (const { id } of unsettled) writer.stored.noteNewCommand(id);
  await readAhead(writer.stored, unsettled, options.known);

  const results: PushResult[] = [];
  for (const arrival of arrivals) {
    const { id } = arrival.command;
    const outcome = settled.get(id.toLowerCase());
    const result = outcome ? { id, outcome, isRepeat: true } : await applyOne(writer, arrival, options);
    if (result.outcome !== 'wait') settled.set(id.toLowerCase(), result.outcome);
    results.push(result);
  }
  return results;
}

async function applyOne<Arrival extends LoggedCommand>(
  writer: Writer,
  arrival: Arrival,
  options: Options<Arrival>,
): Promise<PushResult> {
  const { command: sent, author, receivedAt } = arrival;
  const { id } = sent;
  const command = typeof sent.name === 'string' ? options.known.get(sent.name) : undefined;
  const subject = subjectOf({ input: sent.input });

  async function refuse(refusal: string): Promise<PushResult> {
    const envelope = { id, name: command?.name ?? 'unknown', at: receivedAt, input: sent.input };
    const message = `“${command?.title ?? 'A change'}” from ${describeAuthor(author)} was not saved. ${refusal}.`;
    const row = attentionItemFor(
      { kind: 'refused', message, refusedCommand: JSON.stringify(sent) },
      envelope,
    );
    await writer.settle(envelope, { command: sent, author, receivedAt, refusal }, [
      { table: 'attentionItems', row },
    ]);
    return { id, outcome: 'refused', reason: refusal };
  }
  async function hold(envelope: Envelope, known: Command, refusal: string): Promise<PushResult> {
    const row = attentionItemFor(await heldNotice(writer.rows, known, envelope, author, refusal), envelope);
    // The item that it would have accepted is still open.
    const changes: Change[] = envelope.accepts ? [] : [{ table: 'attentionItems', row }];
    await writer.settle(envelope, { command: envelope, author, receivedAt, refusal, isHeld: true }, changes);
    return { id, outcome: 'refused', reason: refusal };
  }
  async function wait(reason: string): Promise<PushResult> {
    if (!options.mayWait(id)) return refuse(reason);
    if (subject !== undefined) options.heldSubjects.add(subject);
    return { id, outcome: 'wait', reason };
  }

  if (arrival.refusal !== undefined && !arrival.isHeld) return refuse(arrival.refusal);
  try {
    const envelope = parseOrRefuse(envelopeSchema, sent);
    if (!command) return await refuse('This server does not know that kind of change');
    const objection = arrival.refusal ?? (await options.objectionTo?.(arrival, command, envelope));
    if (objection !== undefined) return await hold(envelope, command, objection);
    if (subject !== undefined && options.heldSubjects.has(subject))
      return await wait('An earlier change to the same record is waiting');
    const { changes } = await plan(writer.rows, command, envelope, 'sync', describeAuthor(author));
    await writer.settle(envelope, { command: envelope, author, receivedAt }, changes);
    return { id, outcome: 'applied' };
  } catch (error) {
    if (error instanceof UnknownRow) return wait(error.message);
    if (error instanceof Refusal) return refuse(error.message);
    throw error;
  }
}
