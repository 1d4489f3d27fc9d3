import type { AttentionItem } from '#shared-types/attention/attention-item.ts';
import { settleAttentionItem } from '#shared-types/attention/commands.ts';
import type { InputOf } from '#shared-types/commands/command.ts';
import { editInventoryItem } from '#shared-types/inventory/commands.ts';
import type { Tablet } from '../../data/tablet-context.ts';

/** An edit that holds a count also answers the recounts that were asked for before it began. */
export async function saveItemEdit(
  tablet: Tablet,
  edit: InputOf<typeof editInventoryItem>,
  recounts: AttentionItem[],
  force: boolean,
): Promise<void> {
  await tablet.run(editInventoryItem, edit, { force });
  if (edit.count) for (const { id } of recounts) await tablet.run(settleAttentionItem, { id });
}
