import { z } from 'zod';
import { defineCommand } from '../commands/command.ts';
import { stampedBy } from '../commands/stamps.ts';
import { deleteRow } from '../commands/tombstones.ts';
import { rowId } from '../values/fields.ts';

/** Another store gives the same ids to other products. The peptide stays, and so does any link by name or SKU. */
export const unlinkStoreProduct = defineCommand({
  name: 'orders.unlinkFromStore',
  title: "Forget a former store's product",
  input: z.object({ id: rowId }),
  async run(tx, { id }) {
    const link = await tx.get('productLinks', id);
    if (link)
      deleteRow(tx, 'productLinks', { ...link, stamps: stampedBy(tx.commandId, link.stamps, ['contents']) });
  },
});
