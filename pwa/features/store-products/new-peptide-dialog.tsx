import type { ReactElement } from 'react';
import { DOSE_UNITS } from '#shared-types/peptides/peptide.ts';
import { vialsEachField } from '#shared-types/product-matching/product-link.ts';
import { namedProduct, type NamedProduct } from '#shared-types/store/product-import.ts';
import { decimalText } from '#shared-types/values/numbers.ts';
import { asDecimal, asWhole } from '#shared-types/values/typed-number.ts';
import { FieldRow, NumberField, SelectField, TextField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { asText, readForm, required } from '../../ui/forms/read-form.ts';
import { useForm } from '../../ui/forms/use-form.ts';

interface NewPeptideDialogProps {
  title: string;
  asRead: NamedProduct | undefined;
  packSize: number | undefined;
  onAnswer(contents: (NamedProduct & { vials: number })[]): void;
  onClose(): void;
}

/** Names the peptide that a store product holds. The import adds it, with its prefix and its picture. */
export function NewPeptideDialog({
  title,
  asRead,
  packSize,
  onAnswer,
  onClose,
}: NewPeptideDialogProps): ReactElement {
  const form = useForm({
    name: asRead?.name ?? title,
    dose: asRead ? decimalText(asRead.dose) : '',
    doseUnit: asRead?.doseUnit ?? 'mg',
    vials: String(packSize ?? ''),
  });

  function save(): Promise<void> {
    const part = readForm(
      form.values,
      { ...namedProduct.shape, vials: vialsEachField },
      {
        name: required(asText),
        dose: required((typed: string) => asDecimal(typed, form.values.doseUnit)),
        vials: required(asWhole),
      },
    );
    return Promise.resolve(onAnswer([part]));
  }

  return (
    <FormDialog
      title="Add as a new peptide"
      size="small"
      submitLabel="Use this"
      pendingLabel="Saving..."
      failure="Failed to note the peptide"
      {...{ form, save, onClose }}
    >
      <div>
        The store calls it <b>{title}</b>.
      </div>
      <TextField label="Peptide Name" required {...form.bind('name')} />
      <FieldRow>
        <NumberField label="Dose" required hasDecimals {...form.bind('dose')} />
        <SelectField label="Unit" options={DOSE_UNITS} {...form.bind('doseUnit')} />
      </FieldRow>
      <NumberField label="Vials" required hint="In each one that a customer orders" {...form.bind('vials')} />
    </FormDialog>
  );
}
