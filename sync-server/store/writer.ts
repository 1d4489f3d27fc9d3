import type { Knex } from 'knex';
import { subjectOf, type Command, type Envelope, type InputOf } from '#shared-types/commands/command.ts';
import { isSame } from '#shared-types/commands/edit.ts';
import { Overlay, type Change } from '#shared-types/commands/overlay.ts';
import { plan, type Plan } from '#shared-types/commands/plan.ts';
import { Warned } from '#shared-types/commands/refusal.ts';
import type { Phase } from '#shared-types/commands/store.ts';
import { rowId } from '#shared-types/values/fields.ts';
import { historyOf, type RowHistory } from './history.ts';
import { ReadAheadSource } from './rows.ts';

export interface Receipt {
  id: string;
  name: string;
  outcome: 'applied' | 'refused';
  subjectId: string | null;
  madeAt: string;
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
  readonly stored: ReadAheadSource;
  readonly rows: Overlay;
  readonly receipts: Receipt[] = [];
  readonly now: string;

  constructor(trx: Knex, now: Date) {
    this.trx = trx;
    this.stored = new ReadAheadSource(trx);
    this.rows = new Overlay(this.stored);
    this.now = now.toISOString();
  }

  /** Runs a command that starts on the server. Throws `Refusal` or `Warned`, and then has gathered nothing of it. */
  async run<Given extends Command>(
    command: Given,
    input: InputOf<Given>,
    { force = false, phase = 'entry' }: RunOptions = {},
  ): Promise<Plan> {
    const planned = await plan(
      this.rows,
      command,
      { id: this.stored.newId(), name: command.name, at: this.now, input },
      phase,
    );
    if (phase === 'entry' && !force && planned.warnings.length > 0) throw new Warned(planned.warnings);
    // Nobody will send this command again, so one that changed nothing needs no receipt.
    const receipt = await this.#apply(planned.envelope, 'applied', planned.changes);
    if (receipt.changes.length > 0) this.receipts.push(receipt);
    return planned;
  }

  /** Takes in the outcome of a tablet's command. */
  async settle(envelope: Envelope, outcome: Receipt['outcome'], changes: Change[]): Promise<void> {
    this.receipts.push(await this.#apply(envelope, outcome, changes));
  }

  async #apply(envelope: Envelope, outcome: Receipt['outcome'], changes: Change[]): Promise<Receipt> {
    const subjectId = rowId.safeParse(subjectOf(envelope)).data;
    const history: RowHistory[] = [];
    for (const { table, row } of changes) {
      const before = await this.rows.get(table, row.id);
      if (isSame(before, row)) continue;
      history.push(historyOf(table, before, row, subjectId));
      this.rows.put({ table, row });
    }
    return {
      id: envelope.id,
      name: envelope.name,
      outcome,
      subjectId: subjectId ?? null,
      madeAt: envelope.at,
      changes: history,
    };
  }
}
