import type { CommandTransaction } from '../commands/transaction.ts';
import { attentionItemFor, stateItemId, type Notice } from './attention-item.ts';

export type StateNotice = Notice & Required<Pick<Notice, 'rowId' | 'standsFor' | 'facts'>>;

/** Creates or updates the one item about a state. If it was settled, it stays settled until its facts change. */
export async function upsertItem(tx: CommandTransaction, notice: StateNotice): Promise<void> {
  const item = attentionItemFor(notice, { id: tx.commandId, at: tx.at });
  const kept = await tx.get('attentionItems', item.id);
  const { createdAt, deletedAt } = kept?.facts === item.facts ? kept : item;
  tx.put('attentionItems', { ...item, createdAt, deletedAt });
}

/** The state has ended. Its item goes, and comes back if the state does. */
export async function clearItem(tx: CommandTransaction, rowId: string, standsFor: string): Promise<void> {
  const item = await tx.get('attentionItems', stateItemId(rowId, standsFor));
  if (item && item.facts !== null)
    tx.put('attentionItems', { ...item, facts: null, deletedAt: item.deletedAt ?? tx.at });
}
