import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { editOf } from '#shared-types/commands/edit.ts';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { NO_PRODUCT_LIMITS } from '#shared-types/lab-reports/limits.ts';
import { createPeptide, editPeptide } from '#shared-types/peptides/commands.ts';
import { sharedPrefixWords } from '#shared-types/peptides/peptide-questions.ts';
import {
  DOSE_UNITS,
  MAX_PREFIX_LENGTH,
  peptideFields,
  productName,
  type Peptide,
  type PeptideFields,
} from '#shared-types/peptides/peptide.ts';
import { suggestPrefix } from '#shared-types/peptides/prefix.ts';
import { decimalText } from '#shared-types/values/numbers.ts';
import { newId } from '#shared-types/values/random.ts';
import { asDecimal, orNaN } from '#shared-types/values/typed-number.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useTable } from '../../data/use-table.ts';
import { DeletedNotice } from '../../domain-ui/deleted-notice.tsx';
import { FileField, hashOf, newFiles, type FileChoice } from '../../domain-ui/file-field.tsx';
import { FieldRow, NumberField, SelectField, TextField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { asText, readForm, required } from '../../ui/forms/read-form.ts';
import { useForm, type Form } from '../../ui/forms/use-form.ts';
import { LIMIT_READERS, limitValuesOf, ProductLimitFields, type LimitValues } from './product-limits.tsx';

interface PeptideValues extends LimitValues {
  name: string;
  dose: string;
  doseUnit: Peptide['doseUnit'];
  prefix: string;
  imageFile: FileChoice;
}

const BLANK: PeptideValues = {
  name: '',
  dose: '',
  doseUnit: 'mg',
  prefix: '',
  imageFile: null,
  ...limitValuesOf(NO_PRODUCT_LIMITS),
};

const WORDS = {
  add: {
    title: 'Add New Peptide',
    submitLabel: 'Create Peptide',
    pendingLabel: 'Creating...',
    success: 'Peptide created successfully',
    failure: 'Failed to create peptide',
  },
  edit: {
    title: 'Edit Peptide',
    submitLabel: 'Update Peptide',
    pendingLabel: 'Updating...',
    success: 'Peptide updated successfully',
    failure: 'Failed to update peptide',
  },
};

function valuesOf({ name, dose, doseUnit, prefix, imageFile, ...limits }: Peptide): PeptideValues {
  return { name, dose: decimalText(dose), doseUnit, prefix, imageFile, ...limitValuesOf(limits) };
}

function fieldsFrom(values: PeptideValues): PeptideFields {
  return readForm(values, peptideFields.shape, {
    name: required(asText),
    dose: required((typed: string) => asDecimal(typed, values.doseUnit)),
    prefix: required(asText),
    imageFile: hashOf,
    ...LIMIT_READERS,
  });
}

/** Edits `peptide`, or adds one if there is none. An edit can turn into an addition, with what was typed. */
export function PeptideDialog({ peptide, onClose }: { peptide?: Peptide; onClose(): void }): ReactElement {
  const tablet = useTablet();
  const [shown, setShown] = useState(peptide);
  const form = useForm(() => (shown ? valuesOf(shown) : BLANK));
  const { name, dose, doseUnit } = form.values;
  const isOtherProduct =
    shown !== undefined &&
    productName({ name: name.trim(), dose: doseIn(dose, doseUnit), doseUnit }) !== productName(shown);

  function save(force: boolean): Promise<unknown> {
    const fields = fieldsFrom(form.values);
    const options = { force, files: newFiles(form.values.imageFile) };
    return shown
      ? tablet.run(editPeptide, editOf<PeptideFields>(shown, fields), options)
      : tablet.run(createPeptide, { ...fields, id: newId() }, options);
  }

  function addInstead(): void {
    setShown(undefined);
    // The question was about the edit. Any update of the form dismisses it, even an empty one.
    form.update({});
  }

  return (
    <FormDialog
      {...WORDS[shown ? 'edit' : 'add']}
      otherWay={isOtherProduct && <Button onClick={addInstead}>Add as a new product</Button>}
      {...{ form, save, onClose }}
    >
      {shown && <DeletedNotice table="peptides" id={shown.id} />}
      <PeptideFormFields form={form} ownId={shown?.id} />
      <ProductLimitFields form={form} />
    </FormDialog>
  );
}

function doseIn(typed: string, unit: string): number {
  return orNaN(() => asDecimal(typed, unit));
}

function PeptideFormFields({ form, ownId }: { form: Form<PeptideValues>; ownId?: string }): ReactElement {
  const { name, dose, doseUnit, prefix } = form.values;
  const peptides = useTable('peptides');
  const others = peptides?.rows.filter(({ id }) => id !== ownId) ?? [];

  /** The prefix follows the name and dose until the person types their own. */
  function changeAndSuggest(change: Partial<Pick<PeptideValues, 'name' | 'dose'>>): void {
    const follows = prefix === '' || prefix === suggestPrefix(name, doseIn(dose, doseUnit));
    form.update(
      follows
        ? { ...change, prefix: suggestPrefix(change.name ?? name, doseIn(change.dose ?? dose, doseUnit)) }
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
        <NumberField
          label="Dose"
          required
          hasDecimals
          {...form.bind('dose')}
          onChange={(value) => changeAndSuggest({ dose: value })}
        />
        <SelectField label="Unit" options={DOSE_UNITS} {...form.bind('doseUnit')} />
      </FieldRow>
      <TextField
        label="Prefix"
        required
        hint="Batch codes start with this"
        warning={sharedPrefixWords(prefix, others)}
        maxLength={MAX_PREFIX_LENGTH}
        {...form.bind('prefix')}
        onChange={(value) => form.update({ prefix: value.toUpperCase() })}
      />
      <FileField
        label="Image"
        hint="PNG or JPG, up to 5MB"
        rule={FILE_RULES.picture}
        {...form.bind('imageFile')}
      />
    </>
  );
}
