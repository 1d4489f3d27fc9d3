import { attentionItemFor, type Notice } from '../attention/attention-item.ts';
import type { Command, Envelope, SeenValue } from './command.ts';
import { Overlay, type Change } from './overlay.ts';
import { parseOrRefuse } from './refusal.ts';
import type { RowSource } from './row-source.ts';
import type { CommandStore, NewRow, Phase } from './store.ts';
import type { Row, TableName } from './tables.ts';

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
): Promise<Plan> {
  const input = parseOrRefuse(command.input, envelope.input);
  const overlay = new Overlay(source);
  const warnings: string[] = [];
  const questions: string[] = [];
  const seen = new Map<string, SeenValue>(Object.entries(envelope.seen ?? {}));
  let idCount = 0;

  function flag(notice: Notice): void {
    const row = attentionItemFor(notice, envelope);
    overlay.put({ table: 'attentionItems', row });
  }

  const store: CommandStore = {
    phase,
    at: envelope.at,
    nextId: () => `${envelope.id}.${++idCount}`,
    get: (table, id) => overlay.get(table, id),
    findBy: (table, field, value) => overlay.findBy(table, field, value),
    put: (table, row) => overlay.put({ table, row }),
    create<Table extends TableName>(table: Table, fields: NewRow<Table>): Row<Table> {
      const row = { ...fields, createdAt: envelope.at, deletedAt: null } as Row<Table>;
      overlay.put({ table, row });
      return row;
    },
    asSeen(key, current) {
      if (phase === 'sync') return seen.get(key) ?? null;
      if (current !== null && !seen.has(key)) seen.set(key, current);
      return current;
    },
    flag,
    warn(notice) {
      warnings.push(notice.message);
      flag(notice);
    },
    ask: (question) => void questions.push(question),
  };
  await command.run(store, input);

  return {
    changes: overlay.changes(),
    warnings,
    questions,
    envelope: seen.size > 0 ? { ...envelope, seen: Object.fromEntries(seen) } : envelope,
  };
}
