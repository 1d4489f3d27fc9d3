import { attentionItemFor, type Notice } from '../attention/attention-item.ts';
import { releaseHeld } from '../attention/held-commands.ts';
import type { Command, Envelope } from './command.ts';
import { Overlay, type Change } from './overlay.ts';
import { parseOrRefuse } from './refusal.ts';
import { review } from './review.ts';
import type { RowSource } from './row-source.ts';
import type { Stamps } from './stamps.ts';
import type { Row, TableName } from './tables.ts';
import type { CommandTransaction, NewRow, Phase } from './transaction.ts';

export interface Plan {
  changes: Change[];
  /** Reasons to stop at entry unless the person records the work anyway. */
  warnings: string[];
  /** Things for a person to confirm at entry. */
  questions: string[];
  /** The envelope to queue: at entry it gains what the device saw. */
  envelope: Envelope;
}

/** Works out what a command would change, and saves nothing. Throws a `Refusal`. */
export async function plan(
  source: RowSource,
  command: Command,
  envelope: Envelope,
  phase: Phase,
  madeBy = '',
): Promise<Plan> {
  const input = parseOrRefuse(command.input, envelope.input);
  const overlay = new Overlay(source);
  const warnings: string[] = [];
  const questions: string[] = [];
  const queued: Envelope = phase === 'entry' ? Object.assign({}, envelope, { stamps: {} }) : envelope;
  const seen: Stamps = queued.stamps ?? {};
  const commandId = envelope.accepts ?? envelope.id;
  let idCount = 0;

  function flag(notice: Notice): void {
    const row = attentionItemFor(notice, { id: commandId, at: envelope.at });
    overlay.put({ table: 'attentionItems', row });
  }

  const tx: CommandTransaction = {
    commandId,
    madeBy,
    phase,
    isStamped: queued.stamps !== undefined,
    at: envelope.at,
    nextId: () => `${commandId}.${++idCount}`,
    get: (table, id) => overlay.get(table, id),
    findBy: (table, field, value) => overlay.findBy(table, field, value),
    all: (table) => overlay.all(table),
    put: (table, row) => overlay.put({ table, row }),
    create<Table extends TableName>(table: Table, fields: NewRow<Table>): Row<Table> {
      // Node 20 is many times slower at adding keys to an object that starts with a spread.
      const row = Object.assign({}, fields, { createdAt: envelope.at, deletedAt: null }) as Row<Table>;
      overlay.put({ table, row });
      return row;
    },
    crossed(stamps, shown) {
      const parts = Object.entries(stamps);
      if (phase === 'entry' && !shown) for (const [part, stamp] of parts) if (stamp !== 0) seen[part] = stamp;
      return parts.filter(([part, stamp]) => stamp !== ((shown ?? seen)[part] ?? 0)).map(([part]) => part);
    },
    orderedAtEntry: (now) => (phase === 'entry' ? (queued.ordered = now) : queued.ordered),
    limitsAtEntry: (now) => (phase === 'entry' ? (queued.limits = now) : queued.limits),
    flag,
    warn: (reason) => void warnings.push(reason),
    ask: (question) => void questions.push(question),
    // Only a tablet notes its clock.
    canAsk: phase === 'entry' && envelope.clock !== undefined,
  };
  if (!envelope.accepts || (await releaseHeld(tx, envelope.accepts))) await command.run(tx, input);
  await review(tx, source, overlay);

  return { changes: overlay.changes(), warnings, questions, envelope: queued };
}
