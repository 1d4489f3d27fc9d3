import type { Knex } from 'knex';
import { refuseUnlessPermitted } from '#shared-types/access/permission.ts';
import { describeAuthor, personNameOf } from '#shared-types/access/person.ts';
import { subjectOf, type Command, type Envelope, type InputOf } from '#shared-types/commands/command.ts';
import { isSame } from '#shared-types/commands/edit.ts';
import { Overlay, type Change } from '#shared-types/commands/overlay.ts';
import { plan, type Plan } from '#shared-types/commands/plan.ts';
import { Warned } from '#shared-types/commands/refusal.ts';
import type { Phase } from '#shared-types/commands/transaction.ts';
import { rowId } from '#shared-types/values/fields.ts';
import { NOTHING_AWAITED, type Recovery } from '../recovery/recovery.ts';
import type { LoggedCommand } from '../shop-log/entries.ts';
import { historyOf, type Author, type RowHistory } from './history.ts';
import { CachedDatabaseSource } from './rows.ts';

export interface Receipt {
  id: string;
  name: string;
  outcome: 'applied' | 'refused';
  subjectId: string | null;
  deviceId: string | null;
  authorName: string;
  personName: string | null;
  madeAt: string;
  receivedAt: string;
  changes: RowHistory[];
}

export interface RunOptions {
  /** Record the work in spite of warnings, which then go under the bell. */
  force?: boolean;
  /** `sync` for work that nobody is waiting on, such as a store import: it is flagged, never stopped. */
  phase?: Phase;
}

/** Gathers the commands of one commit. Each sees what the earlier ones did. */
export class Writer {
  /** For reads of its own, which do not see the gathered changes, and for tables that are not synced. */
  readonly trx: Knex;
  /** The rows beneath the gathered changes. Before many commands, `prefetch` what they will read. */
  readonly stored: CachedDatabaseSource;
  readonly rows: Overlay;
  readonly receipts: Receipt[] = [];
  /** What the shop's log gains. */
  readonly logged: LoggedCommand[] = [];
  readonly now: string;
  /** What a restore has yet to get back. A change to it is saved with the commit. */
  recovery: Recovery = NOTHING_AWAITED;
  readonly #author: Author;

  constructor(trx: Knex, now: Date, author: Author, stored = new CachedDatabaseSource(trx)) {
    this.#author = author;
    this.trx = trx;
    this.stored = stored;
    this.rows = new Overlay(this.stored);
    this.now = now.toISOString();
  }

  /** Runs a command that starts on the server. Throws `Refusal` or `Warned`, and then has gathered nothing of it. */
  async run<Given extends Command>(
    command: Given,
    input: InputOf<Given>,
    { force = false, phase = 'entry' }: RunOptions = {},
  ): Promise<Plan> {
    await refuseUnlessPermitted(this.#author.person?.role ?? 'owner', command, { input }, this.rows);
    const planned = await plan(
      this.rows,
      command,
      { id: this.stored.newId(), name: command.name, at: this.now, input },
      phase,
      describeAuthor(this.#author),
    );
    if (phase === 'entry' && !force && planned.warnings.length > 0) throw new Warned(planned.warnings);
    // Nobody will send this command again, so one that changed nothing needs no receipt.
    const changes = await this.#apply(planned.envelope, planned.changes);
    if (changes.length > 0) {
      const logged = { command: planned.envelope, author: this.#author, receivedAt: this.now };
      this.#keep(planned.envelope, logged, changes);
      if (command.logged !== 'never') this.logged.push(logged);
    }
    return planned;
  }

  /** Takes in the outcome of a command that came from a tablet or from a log. */
  async settle(envelope: Envelope, logged: LoggedCommand, changes: Change[]): Promise<void> {
    this.#keep(envelope, logged, await this.#apply(envelope, changes));
    this.logged.push(logged);
  }

  async #apply(envelope: Envelope, changes: Change[]): Promise<RowHistory[]> {
    const history: RowHistory[] = [];
    for (const { table, row } of changes) {
      const before = await this.rows.get(table, row.id);
      if (isSame(before, row)) continue;
      history.push(historyOf(table, before, row, subjectOf(envelope)));
      this.rows.put({ table, row });
    }
    return history;
  }

  #keep(envelope: Envelope, { author, receivedAt, refusal }: LoggedCommand, changes: RowHistory[]): void {
    this.receipts.push({
      id: envelope.id.toLowerCase(),
      name: envelope.name,
      outcome: refusal === undefined ? 'applied' : 'refused',
      subjectId: rowId.safeParse(subjectOf(envelope)).data ?? null,
      deviceId: author.deviceId,
      authorName: author.name,
      personName: personNameOf(author),
      madeAt: envelope.at,
      receivedAt,
      changes,
    });
  }
}
