import { subjectOf } from '#shared-types/commands/command.ts';
import {
  MAX_AWAITED_RECEIPTS,
  MAX_PUSH_BYTES,
  MAX_PUSH_COMMANDS,
  pushReply,
  type PushRequest,
  type PushResult,
} from '#shared-types/sync/protocol.ts';
import { firstThatFit, isTooLarge, type BatchSize } from './batch-size.ts';
import { correctedTime } from './clock.ts';
import { Forked } from './fork.ts';
import { Unreachable, type ServerLink } from './server-link.ts';
import type { Meta, OutboxEntry, Wait } from './storage/stored-records.ts';
import type { TabletDb } from './storage/tablet-db.ts';
import { syncPositionOf } from './sync-position.ts';

/** How long pushing may go on before a pull has its turn, as a share of the link's time-out. */
const TURN_LENGTH = 1 / 10;
const BYTES_PER_ID = 40;

/** Sends the outbox in order, and removes nothing from it. */
export class Pusher {
  readonly #db: TabletDb;
  readonly #link: ServerLink;
  readonly #size: BatchSize;
  readonly #now: () => Date;
  /** What the server has answered, so that a round which broke off is resumed. */
  readonly #answers = new Map<string, PushResult>();
  /** The session in which those answers came. A restore ends the session, and may have undone them. */
  #token: string | undefined;
  #path = '';
  /** Records with a waiting command, which later commands must not overtake. */
  readonly #heldSubjects = new Set<string | undefined>();

  constructor(db: TabletDb, link: ServerLink, size: BatchSize, now: () => Date) {
    this.#db = db;
    this.#link = link;
    this.#size = size;
    this.#now = now;
  }

  /** Commands that were told to wait are tried again in each round. */
  startRound(token: string, path = '/api/sync/push'): void {
    if (token !== this.#token) this.forgetAnswers();
    this.#token = token;
    this.#path = path;
    this.#heldSubjects.clear();
    for (const { id, outcome } of this.#answers.values()) if (outcome === 'wait') this.#answers.delete(id);
  }

  /** Whatever is still queued is then sent again. */
  forgetAnswers(): void {
    this.#answers.clear();
  }

  /** Commands that the server had settled before it was sent them. A pull must ask for their receipts by id. */
  get repeats(): string[] {
    return [...this.#answers.values()]
      .filter(({ isRepeat }) => isRepeat)
      .slice(0, Math.min(MAX_AWAITED_RECEIPTS, this.#size.of(MAX_PUSH_BYTES) / BYTES_PER_ID))
      .map(({ id }) => id);
  }

  /** Returns the ids of the commands that the server has settled. */
  async sendAll(): Promise<Set<string>> {
    while (!(await this.takeTurn()));
    return new Set([...this.#answers.values()].flatMap(({ id, outcome }) => (outcome === 'wait' ? [] : id)));
  }

  /** Sends batches for a few seconds. True if it reached the end of the outbox. */
  async takeTurn(): Promise<boolean> {
    const db = this.#db;
    const [meta, outbox] = await db.transaction('r', db.meta, db.outbox, () =>
      Promise.all([db.readMeta(), db.outbox.toArray()]),
    );
    const queued = new Set(outbox.map(({ envelope }) => envelope.id));
    for (const id of this.#answers.keys()) if (!queued.has(id)) this.#answers.delete(id);

    const endsAt = this.#now().getTime() + this.#link.timeoutMs * TURN_LENGTH;
    // Unless the server was restored, it already has every command that it confirmed.
    let unsent = this.#unanswered(outbox.filter(({ isResent }) => !(isResent && meta.cursor)));
    while (unsent.length > 0) {
      await this.#sendFirstOf(unsent, meta);
      unsent = this.#unanswered(unsent);
      if (unsent.length > 0 && this.#now().getTime() > endsAt) return false;
    }
    await this.#noteWaits(meta);
    return true;
  }

  #unanswered(entries: OutboxEntry[]): OutboxEntry[] {
    return entries.filter(
      ({ envelope }) => !this.#answers.has(envelope.id) && !this.#heldSubjects.has(subjectOf(envelope)),
    );
  }

  async #sendFirstOf(unsent: OutboxEntry[], meta: Meta): Promise<void> {
    const size = this.#size;
    const encoder = new TextEncoder();
    const { batch: commands, bytes } = firstThatFit(
      unsent.slice(0, MAX_PUSH_COMMANDS).map(({ envelope }) => envelope),
      size.of(MAX_PUSH_BYTES),
      (envelope) => encoder.encode(JSON.stringify(envelope)).length,
    );
    const ids = commands.map(({ id }) => id);
    const json: PushRequest = {
      ...syncPositionOf(meta),
      commands,
      giveUp: ids.filter((id) => meta.waits[id]?.giveUp),
      deviceTime: this.#now().toISOString(),
    };
    const timeoutMs = size.timeoutFor(bytes, MAX_PUSH_BYTES);
    try {
      const reply = await size.measure(
        () => this.#link.call(this.#path, pushReply, { json, timeoutMs, token: this.#token }),
        () => commands.length < unsent.length,
      );
      if (reply.type === 'forked') throw new Forked(reply.replay, meta.revision);
      for (const result of reply.results) this.#answers.set(result.id, result);
    } catch (error) {
      if (commands.length > 1 && size.shrinksAfter(error)) return;
      if (!isTooLarge(error)) throw error;
      for (const id of ids) this.#answers.set(id, { id, outcome: 'wait', reason: error.message });
    }
    for (const command of commands) {
      const answer = this.#answers.get(command.id);
      if (!answer) throw new Unreachable();
      if (answer.outcome === 'wait') this.#heldSubjects.add(subjectOf(command));
    }
    // Commands that are about no one record have no order to keep.
    this.#heldSubjects.delete(undefined);
  }

  async #noteWaits(before: Meta): Promise<void> {
    const waiting = [...this.#answers.values()].filter(({ outcome }) => outcome === 'wait');
    if (waiting.length === Object.keys(before.waits).length && waiting.every(({ id }) => id in before.waits))
      return;
    const since = correctedTime(before, this.#now()).toISOString();
    await this.#db.updateMeta(({ waits }) => ({
      waits: Object.fromEntries(
        waiting.map(({ id, reason = '' }): [string, Wait] => [id, waits[id] ?? { since, reason }]),
      ),
    }));
  }
}
