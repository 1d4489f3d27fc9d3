import { Field, Input, makeStyles, Select } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { BATCH_STATUSES } from '#shared-types/batches/batch-fields.ts';
import {
  LAB_TEST_LABELS,
  LAB_TESTS,
  type LabOutcome,
  type LabTestName,
} from '#shared-types/batches/lab-tests.ts';
import { capitalised } from '#shared-types/values/words.ts';
import {
  DateField,
  FieldRow,
  FormSection,
  NumberField,
  SelectField,
  TextField,
} from '../../ui/forms/fields.tsx';
import type { Binding, Form } from '../../ui/forms/use-form.ts';
import type { BatchValues, LabTestValue } from './batch-values.ts';

const ADMIN_ONLY = 'Admin only - not customer facing';
const EXAMPLES: Record<LabTestName, string> = {
  purity: '99.2%',
  netContent: '10.1 mg',
  endotoxin: '< 0.05 EU/mg',
  heavyMetal: 'Not detected',
};

const useStyles = makeStyles({
  test: { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr) 136px', gap: '8px' },
});

interface BatchFieldsProps {
  form: Pick<Form<BatchValues>, 'bind'>;
  afterQuantity?: ReactNode;
  /** The file fields, which differ between Add and Edit. */
  documents: ReactNode;
}

export function BatchFormFields({ form, afterQuantity, documents }: BatchFieldsProps): ReactElement {
  return (
    <>
      <FormSection title="Batch details">
        <FieldRow>
          <TextField label="Seller Name" required hint={ADMIN_ONLY} {...form.bind('sellerName')} />
          <TextField label="Supplier Lot" hint="The seller's own lot number" {...form.bind('supplierLot')} />
        </FieldRow>
        <FieldRow>
          <NumberField
            label="Price"
            required
            hint="Per vial"
            hasDecimals
            contentBefore="$"
            {...form.bind('priceCents')}
          />
          <NumberField label="Quantity" required hint="Vials" {...form.bind('quantity')} />
        </FieldRow>
        {afterQuantity}
        <FieldRow>
          <DateField label="Manufacture Date" required {...form.bind('manufactureDate')} />
          <DateField label="Expiry Date" required {...form.bind('expiryDate')} />
          <SelectField
            label="Status"
            options={BATCH_STATUSES}
            labelOf={capitalised}
            {...form.bind('status')}
          />
        </FieldRow>
      </FormSection>

      <FormSection title="Lab results" note="Shown to customers">
        {[LAB_TESTS.slice(0, 2), LAB_TESTS.slice(2)].map((pair) => (
          <FieldRow key={pair[0]}>
            {pair.map((name) => (
              <LabTestField key={name} test={name} {...form.bind(name)} />
            ))}
          </FieldRow>
        ))}
        <FieldRow>
          <DateField label="Lab Dispatch Date" {...form.bind('labDispatchDate')} />
          <DateField label="Lab Receive Date" {...form.bind('labReceiveDate')} />
          <DateField label="Lab Results Date" {...form.bind('labResultsDate')} />
        </FieldRow>
        <FieldRow>
          <TextField
            label="Lab Results URL"
            type="url"
            placeholder="https://"
            {...form.bind('labResultsUrl')}
          />
          <TextField
            label="Lab Website URL"
            type="url"
            placeholder="https://"
            {...form.bind('labWebsiteUrl')}
          />
        </FieldRow>
        {documents}
      </FormSection>

      <FormSection title="Lab information" note={ADMIN_ONLY}>
        <FieldRow>
          <TextField label="Lab Name" {...form.bind('labName')} />
          <TextField label="Lab Report Number" {...form.bind('labReportNumber')} />
        </FieldRow>
        <TextField
          label="Short Link"
          type="url"
          placeholder="https://"
          hint="A link from a QR site that is already on labels. Scanning it finds this batch."
          {...form.bind('shortLink')}
        />
      </FormSection>
    </>
  );
}

function LabTestField({
  test,
  value,
  error,
  onChange,
}: Binding<LabTestValue> & { test: LabTestName }): ReactElement {
  const label = LAB_TEST_LABELS[test];
  return (
    <div className={useStyles().test}>
      <Field label={`${label} Result`} validationMessage={error}>
        <Input
          autoComplete="off"
          placeholder={`e.g. ${EXAMPLES[test]}`}
          value={value.result}
          onChange={(_, data) => onChange({ ...value, result: data.value })}
        />
      </Field>
      <Field label={{ children: 'Outcome', 'aria-hidden': true }} style={{ alignSelf: 'start' }}>
        <Select
          aria-label={`${label} outcome`}
          value={value.outcome}
          onChange={(_, data) => onChange({ ...value, outcome: data.value as LabOutcome })}
        >
          <option value="untested">Not tested</option>
          <option value="passed">Passed</option>
          <option value="failed">Failed</option>
        </Select>
      </Field>
    </div>
  );
}
