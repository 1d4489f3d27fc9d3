import { Radio, RadioGroup } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { codeStem, generateBatchCode, isCodeTaken } from '#shared-types/batches/batch-code.ts';
import { codeIsTaken } from '#shared-types/batches/code-claims.ts';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { productName, type Peptide } from '#shared-types/peptides/peptide.ts';
import { isStorable } from '#shared-types/values/fields.ts';
import { newId } from '#shared-types/values/random.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { CheckboxField, LabelledField, TextField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { readForm, required } from '../../ui/forms/read-form.ts';
import { useForm } from '../../ui/forms/use-form.ts';
import { Code, Facts } from '../../ui/text.tsx';
import { DeletedNotice } from '../deleted-notice.tsx';
import { FileField, newFiles } from '../file-field.tsx';
import { BatchFormFields } from './batch-fields.tsx';
import { batchReaders, batchValuesOf } from './batch-values.ts';

export function AddBatchDialog({ peptide, onClose }: { peptide: Peptide; onClose(): void }): ReactElement {
  const tablet = useTablet();
  const navigate = useNavigate();
  const [id] = useState(newId);
  const form = useForm(() => ({
    ...batchValuesOf(),
    isCustomCode: false,
    batchCode: '',
    addToInventory: true,
  }));
  const { isCustomCode, batchCode } = form.values;

  async function save(force: boolean): Promise<void> {
    const { isCustomCode: _, addToInventory, ...values } = form.values;
    const code = isCustomCode
      ? batchCode.trim()
      : await tablet.view.read((rows) => generateBatchCode(rows, peptide));
    const isTaken =
      isCustomCode && isStorable(code) && (await tablet.view.read((rows) => isCodeTaken(rows, code)));
    const fields = readForm({ ...values, batchCode: code }, createBatch.input.shape, {
      ...batchReaders(values),
      batchCode: required((typed: string) => {
        if (isTaken) throw codeIsTaken(typed);
        return typed;
      }, 'Please enter a custom batch code or use auto-generated'),
    });
    const input = {
      ...fields,
      id,
      peptideId: peptide.id,
      inventoryItemId: addToInventory ? newId() : undefined,
    };
    await tablet.run(createBatch, input, { force, files: newFiles(values.coaFile) });
  }

  return (
    <FormDialog
      title="Add New Batch"
      size="large"
      submitLabel="Create Batch"
      pendingLabel="Creating..."
      success={{
        body: 'Batch created successfully with QR code',
        action: { label: 'Open', run: () => void navigate(`/batches/${id}`) },
      }}
      failure="Failed to create batch"
      {...{ form, save, onClose }}
    >
      <DeletedNotice table="peptides" id={peptide.id} />
      <Facts
        facts={{
          Peptide: productName(peptide),
          'Preview code': <Code>{(isCustomCode && batchCode.trim()) || `${codeStem(peptide)}XXXX`}</Code>,
        }}
      />
      <LabelledField label="Batch code mode">
        <RadioGroup
          layout="horizontal"
          value={isCustomCode ? 'custom' : 'auto'}
          onChange={(_, { value }) => form.update({ isCustomCode: value === 'custom' })}
        >
          <Radio value="auto" label="Auto-generated" />
          <Radio value="custom" label="Custom" />
        </RadioGroup>
      </LabelledField>
      {isCustomCode && (
        <TextField
          label="Custom Batch Code"
          required
          hint="A custom code must be unique (for example AOD010XXXX)"
          {...form.bind('batchCode')}
        />
      )}
      <BatchFormFields
        form={form}
        peptideId={peptide.id}
        afterQuantity={
          <CheckboxField label="Add these vials to inventory" {...form.bind('addToInventory')} />
        }
        documents={
          <FileField
            label="Certificate of Analysis (COA)"
            hint="PDF, up to 10MB"
            rule={FILE_RULES.coa}
            {...form.bind('coaFile')}
          />
        }
      />
    </FormDialog>
  );
}
