import type { Row } from '#shared-types/commands/tables.ts';
import { readSyncState } from '#sync-server/data/sync-state.ts';
import { openEntries, type Entry } from '#sync-server/shop-log/entries.ts';
import { logPages } from '#sync-server/shop-log/stored-log.ts';
import type { Shop } from '#tests/support/shop.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';

type Server = Shop['server'];

/** A command as its author knew it. */
export interface Action {
  id: string;
  /** The commands whose effects were on the author's screen, in the order that they ran there. */
  seen: Set<string>;
  /** How many vials of each batch it put into its order, or took out, on that screen. */
  vials: Map<string, number>;
  /** The author was stopped or asked, and went ahead. */
  wasWarned: boolean;
}

/** Who had seen what, kept apart from the product's own stamps so that it can judge them. */
export class History {
  readonly actions: Action[] = [];
  /** Every command that the server has held for an owner, though a restore may have undone that. */
  readonly held = new Set<string>();
  /** The commands that the server had settled, by the checkpoint of each page that it served. */
  private readonly served = new Map<string, string[]>();

  constructor(private readonly server: Server) {}

  /** In the order that they were settled. The server's reports and its files are nobody's work. */
  settledIds() {
    return this.server.services
      .db('receipts')
      .whereRaw(`name !~ '^(files|restore)\\.|fixPublicUrl'`)
      .orderBy(['version', 'position'])
      .pluck<string[]>('id');
  }

  async notePage(checkpoint: string) {
    this.served.set(checkpoint, await this.settledIds());
  }

  noteResults(results: { id: string; reason?: string }[]) {
    for (const { id, reason = '' } of results) if (/disabled|Only an owner/.test(reason)) this.held.add(id);
  }

  /** The commands in the rows that a tablet last pulled. */
  pulledBy({ logs }: { logs: { checkpoint: string }[] }) {
    return this.served.get(logs.at(-1)?.checkpoint ?? '') ?? [];
  }

  /** `tablet` has just saved the command, and so is up to date with its storage. */
  noteSave(tablet: TestTablet, action: Omit<Action, 'seen'>) {
    const { meta, outbox } = tablet.view.state.value!;
    const queued = outbox.map(({ envelope }) => envelope.id).filter((id) => id !== action.id);
    this.actions.push({ ...action, seen: new Set([...this.pulledBy(meta), ...queued]) });
  }

  async noteServerWork(work: () => Promise<unknown>) {
    const [seen, allocations] = [new Set(await this.settledIds()), await this.server.rows('allocations')];
    await work();
    const vials = vialsAdded(allocations, await this.server.rows('allocations'));
    for (const id of await this.settledIds())
      if (!seen.has(id)) this.actions.push({ id, seen, vials, wasWarned: true });
  }

  /** Every command that the server has applied, with its input. One that an owner accepted has its first id. */
  async applied() {
    const { db } = this.server.services;
    const state = await readSyncState(db);
    const logged: Entry[] = [];
    for await (const sealed of logPages(db, 0)) logged.push(...openEntries(state, sealed));
    return logged
      .flatMap(({ commands }) => commands)
      .filter(({ refusal, isWaiting }) => refusal === undefined && !isWaiting)
      .map(({ command }) => ({ ...command, id: command.accepts ?? command.id }))
      .map(
        (command) =>
          command as {
            id: string;
            name: string;
            input: { id: string; status?: string; changes?: { status?: string; purity?: { pass: boolean } } };
          },
      );
  }
}

export function vialsAdded(before: readonly Row<'allocations'>[], after: readonly Row<'allocations'>[]) {
  const vials = new Map<string, number>();
  for (const { batchId, quantity } of before) vials.set(batchId, (vials.get(batchId) ?? 0) - quantity);
  for (const { batchId, quantity } of after) vials.set(batchId, (vials.get(batchId) ?? 0) + quantity);
  return vials;
}
