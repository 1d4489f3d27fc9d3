import type { ReactElement, ReactNode } from 'react';
import { BATCH_STATUSES } from '#shared-types/batches/batch-fields.ts';
import { LAB_TESTS } from '#shared-types/batches/lab-tests.ts';
import { capitalised } from '#shared-types/values/words.ts';
import { useSettings } from '../../data/use-settings.ts';
import {
  DateField,
  FieldRow,
  FormSection,
  NumberField,
  SelectField,
  TextField,
} from '../../ui/forms/fields.tsx';
import type { Form } from '../../ui/forms/use-form.ts';
import { LabTestField } from '../lab-reports/lab-test-field.tsx';
import { useLimits } from '../lab-reports/use-limits.ts';
import type { BatchValues } from './batch-values.ts';

const ADMIN_ONLY = 'Admin only - not customer facing';

interface BatchFieldsProps {
  form: Pick<Form<BatchValues>, 'bind'>;
  peptideId: string;
  afterQuantity?: ReactNode;
  /** The file fields, which differ between Add and Edit. */
  documents: ReactNode;
}

export function BatchFormFields({
  form,
  peptideId,
  afterQuantity,
  documents,
}: BatchFieldsProps): ReactElement {
  const { showLabName } = useSettings();
  const limits = useLimits(peptideId);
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
              <LabTestField key={name} test={name} limits={limits} {...form.bind(name)} />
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
        <TextField label="Lab Report Number" {...form.bind('labReportNumber')} />
        {documents}
      </FormSection>

      <FormSection title="Lab information" note={showLabName ? 'Customers see the lab’s name' : ADMIN_ONLY}>
        <TextField label="Lab Name" {...form.bind('labName')} />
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
