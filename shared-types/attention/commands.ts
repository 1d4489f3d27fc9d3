import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { stampOf } from '../commands/stamps.ts';
import { deleteRow } from '../commands/tombstones.ts';
import { findLive } from '../commands/transaction.ts';
import { rowId } from '../values/fields.ts';
import { packerMay } from './packer-items.ts';

export const settleAttentionItem = defineCommand({
  name: 'attention.settle',
  title: 'Settle an attention item',
  input: z.object({ id: rowId }),
  async allowsPacker({ id }, rows) {
    const item = await rows.get('attentionItems', id);
    return !item || packerMay(item) === 'settle';
  },
  async run(tx, { id }) {
    // A tablet can foresee an item that never arises on the server, so an unknown one is no fault.
    const item = await tx.get('attentionItems', id);
    if (!item) return;
    const items =
      item.groupId === null
        ? [item]
        : (await findLive(tx, 'attentionItems', 'kind', item.kind)).filter(
            ({ groupId }) => groupId === item.groupId,
          );
    // If the item's facts have changed since the person saw it, it stays open.
    const facts = items.reduce((sum, each) => sum + (each.facts === null ? 0 : stampOf(each.facts)), 0);
    if (tx.crossed({ facts }).length > 0) return;
    for (const each of items) deleteRow(tx, 'attentionItems', each);
  },
});

export const attentionCommands = [settleAttentionItem];
