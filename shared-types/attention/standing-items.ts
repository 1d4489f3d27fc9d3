import type { CommandStore } from '../commands/store.ts';
import { attentionItemFor, standingItemId, type Notice } from './attention-item.ts';

export type StandingNotice = Notice & Required<Pick<Notice, 'rowId' | 'standsFor' | 'facts'>>;

/** Keeps the one item for a state current. If it was settled, it stays so until its facts change. */
export async function keepItem(store: CommandStore, notice: StandingNotice): Promise<void> {
  const item = attentionItemFor(notice, { id: store.commandId, at: store.at });
  const kept = await store.get('attentionItems', item.id);
  const { createdAt, deletedAt } = kept?.facts === item.facts ? kept : item;
  store.put('attentionItems', { ...item, createdAt, deletedAt });
}

/** The state has ended. Its item goes, and comes back if the state does. */
export async function clearItem(store: CommandStore, rowId: string, standsFor: string): Promise<void> {
  const item = await store.get('attentionItems', standingItemId(rowId, standsFor));
  if (item && item.facts !== null)
    store.put('attentionItems', { ...item, facts: null, deletedAt: item.deletedAt ?? store.at });
}
