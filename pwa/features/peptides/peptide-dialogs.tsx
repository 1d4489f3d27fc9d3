import { useMemo, useState, type ReactElement } from 'react';
import { editOf } from '#shared-types/commands/edit.ts';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { createPeptide, editPeptide } from '#shared-types/peptides/commands.ts';
import {
  DOSE_UNITS,
  MAX_PREFIX_LENGTH,
  productName,
  type Peptide,
  type PeptideFields,
} from '#shared-types/peptides/peptide.ts';
import { suggestPrefix } from '#shared-types/peptides/prefix.ts';
import { newId } from '#shared-types/values/random.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useTable } from '../../data/use-table.ts';
import { FileField, hashOf, newFiles, type FileChoice } from '../../domain-ui/file-field.tsx';
import { FieldRow, SelectField, TextField } from '../../ui/fields.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { numberFrom, requireFilled, useForm, type Form } from '../../ui/use-form.ts';

interface PeptideValues {
  name: string;
  dose: string;
  doseUnit: Peptide['doseUnit'];
  prefix: string;
  imageFile: FileChoice;
}

export function AddPeptideDialog({ onClose }: { onClose(): void }): ReactElement {
  const tablet = useTablet();
  const form = useForm<PeptideValues>({ name: '', dose: '', doseUnit: 'mg', prefix: '', imageFile: null });
  const save = (): Promise<unknown> =>
    tablet.run(
      createPeptide,
      { ...fieldsFrom(form.values), id: newId() },
      { files: newFiles(form.values.imageFile) },
    );
  return (
    <FormDialog
      title="Add New Peptide"
      submitLabel="Create Peptide"
      pendingLabel="Creating..."
      success="Peptide created successfully"
      failure="Failed to create peptide"
      {...{ form, save, onClose }}
    >
      <PeptideFormFields form={form} />
    </FormDialog>
  );
}

export function EditPeptideDialog({ peptide, onClose }: { peptide: Peptide; onClose(): void }): ReactElement {
  const tablet = useTablet();
  const [shown] = useState(peptide);
  const form = useForm<PeptideValues>({
    name: shown.name,
    dose: String(shown.dose),
    doseUnit: shown.doseUnit,
    prefix: shown.prefix,
    imageFile: shown.imageFile,
  });
  const save = (): Promise<unknown> =>
    tablet.run(editPeptide, editOf<PeptideFields>(shown, fieldsFrom(form.values)), {
      files: newFiles(form.values.imageFile),
    });
  return (
    <FormDialog
      title="Edit Peptide"
      submitLabel="Update Peptide"
      pendingLabel="Updating..."
      success="Peptide updated successfully"
      failure="Failed to update peptide"
      {...{ form, save, onClose }}
    >
      <PeptideFormFields form={form} ownId={shown.id} />
    </FormDialog>
  );
}

function fieldsFrom(values: PeptideValues): PeptideFields {
  requireFilled(values, ['name', 'dose', 'prefix']);
  return { ...values, dose: numberFrom(values.dose), imageFile: hashOf(values.imageFile) };
}

function PeptideFormFields({ form, ownId }: { form: Form<PeptideValues>; ownId?: string }): ReactElement {
  const { name, dose, prefix } = form.values;
  const peptides = useTable('peptides');
  const namesake = useMemo(
    () => peptides?.rows.find((other) => other.prefix === prefix && other.id !== ownId),
    [peptides, prefix, ownId],
  );

  /** The prefix follows the name and dose until the person types their own. */
  function changeAndSuggest(change: Partial<Pick<PeptideValues, 'name' | 'dose'>>): void {
    const follows = prefix === '' || prefix === suggestPrefix(name, numberFrom(dose));
    form.update(
      follows
        ? { ...change, prefix: suggestPrefix(change.name ?? name, numberFrom(change.dose ?? dose)) }
        : change,
    );
  }

  return (
    <>
      <TextField
        label="Peptide Name"
        required
        placeholder="e.g. BPC-157"
        {...form.bind('name')}
        onChange={(value) => changeAndSuggest({ name: value })}
      />
      <FieldRow>
        <TextField
          label="Dose"
          required
          inputMode="decimal"
          {...form.bind('dose')}
          onChange={(value) => changeAndSuggest({ dose: value })}
        />
        <SelectField label="Unit" options={DOSE_UNITS} {...form.bind('doseUnit')} />
      </FieldRow>
      <TextField
        label="Prefix"
        required
        hint="Batch codes start with this"
        maxLength={MAX_PREFIX_LENGTH}
        {...form.bind('prefix')}
        onChange={(value) => form.update({ prefix: value.toUpperCase() })}
      />
      {namesake && (
        <Notice intent="warning">
          {productName(namesake)} already has the prefix {prefix}, so their batch codes will look alike.
        </Notice>
      )}
      <FileField
        label="Image"
        hint="PNG or JPG, up to 5MB"
        rule={FILE_RULES.picture}
        {...form.bind('imageFile')}
      />
    </>
  );
}
