import type { ReactElement } from 'react';
import { createInventoryItem } from '#shared-types/inventory/commands.ts';
import { byNameAndDose, productName } from '#shared-types/peptides/peptide.ts';
import { newId } from '#shared-types/values/random.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { useTable } from '../../data/use-table.ts';
import { SelectField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { useForm } from '../../ui/forms/use-form.ts';
import { ItemFields, itemFrom, itemValuesOf } from './item-fields.tsx';

export function AddItemDialog({ onClose }: { onClose(): void }): ReactElement {
  const tablet = useTablet();
  const catalogue = useCatalogue();
  const peptides = useTable('peptides')?.rows;
  const form = useForm(itemValuesOf);
  const names = new Map(
    peptides?.toSorted(byNameAndDose).map((peptide) => [peptide.id, productName(peptide)]),
  );

  async function save(force: boolean): Promise<void> {
    const { reason: _, ...item } = await itemFrom(form.values, catalogue);
    await tablet.run(createInventoryItem, { ...item, id: newId() }, { force });
  }

  return (
    <FormDialog
      title="Add Inventory Item"
      submitLabel="Create Item"
      pendingLabel="Creating..."
      success="Inventory item created successfully"
      failure="Failed to create inventory item"
      {...{ form, save, onClose }}
    >
      <SelectField
        label="Peptide"
        required
        hint={peptides?.length === 0 ? 'There are none yet. Add one under Peptides first.' : undefined}
        options={['', ...names.keys()]}
        labelOf={(id) => names.get(id) ?? 'Select a peptide'}
        {...form.bind('peptideId')}
      />
      <ItemFields form={form} catalogue={catalogue} />
    </FormDialog>
  );
}
