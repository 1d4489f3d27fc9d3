import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { isLive } from '../commands/row-source.ts';
import { rowId } from '../values/fields.ts';

export const settleAttentionItem = defineCommand({
  name: 'attention.settle',
  title: 'Settle an attention item',
  input: z.object({ id: rowId }),
  async run(store, { id }) {
    // A tablet can foresee an item that never arises on the server, so an unknown one is no fault.
    const item = await store.get('attentionItems', id);
    if (item && isLive(item)) store.put('attentionItems', { ...item, deletedAt: store.at });
  },
});

export const attentionCommands = [settleAttentionItem];
