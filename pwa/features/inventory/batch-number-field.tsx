import { useId, type ReactElement } from 'react';
import type { InventoryItem } from '#shared-types/inventory/inventory-item.ts';
import type { Catalogue } from '../../data/use-catalogue.ts';
import { TextField } from '../../ui/forms/fields.tsx';
import type { Binding } from '../../ui/forms/use-form.ts';

const MAX_SUGGESTIONS = 40;

interface BatchNumberFieldProps extends Binding<string> {
  catalogue: Catalogue | undefined;
  peptideId: string;
  autoFocus?: boolean;
}

/** Free text, which offers the codes of the product's newest batches. */
export function BatchNumberField({ catalogue, peptideId, ...input }: BatchNumberFieldProps): ReactElement {
  const listId = useId();
  const batches = catalogue?.entries.filter(({ peptide }) => peptide.id === peptideId) ?? [];
  return (
    <div>
      <TextField
        label="Batch Number"
        hint="With a batch's code here, its orders take from this stock"
        list={listId}
        {...input}
      />
      <datalist id={listId}>
        {batches.slice(0, MAX_SUGGESTIONS).map(({ batch }) => (
          <option key={batch.id} value={batch.batchCode} />
        ))}
      </datalist>
    </div>
  );
}

/** A scanned label, or a code in any letter case, becomes its batch's code. Other text stays as typed. */
export async function batchNumberFrom(
  typed: string,
  catalogue: Catalogue | undefined,
  shown?: InventoryItem,
): Promise<string> {
  if (typed === shown?.batchNumber) return typed;
  const [entry] = (await catalogue?.resolve(typed)) ?? [];
  return entry?.batch.batchCode ?? typed.trim();
}
