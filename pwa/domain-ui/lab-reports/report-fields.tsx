import type { ReactElement } from 'react';
import { LAB_TESTS } from '#shared-types/batches/lab-tests.ts';
import type { Limits } from '#shared-types/lab-reports/limits.ts';
import { DateField, FieldRow, TextField } from '../../ui/forms/fields.tsx';
import type { Form } from '../../ui/forms/use-form.ts';
import { LabTestField } from './lab-test-field.tsx';
import type { ReportValues } from './report-values.ts';

export function ReportFormFields({
  form,
  limits,
}: {
  form: Pick<Form<ReportValues>, 'bind'>;
  limits: Limits;
}): ReactElement {
  return (
    <>
      <FieldRow>
        <DateField label="Report Date" {...form.bind('labResultsDate')} />
        <TextField label="Report Number" {...form.bind('labReportNumber')} />
        <TextField label="Lot on the Report" {...form.bind('printedLot')} />
      </FieldRow>
      {LAB_TESTS.map((test) => (
        <LabTestField key={test} test={test} limits={limits} {...form.bind(test)} />
      ))}
      <FieldRow>
        <TextField label="Lab Name" {...form.bind('labName')} />
        <TextField
          label="Link to the Lab"
          type="url"
          placeholder="https://"
          {...form.bind('labResultsUrl')}
        />
      </FieldRow>
    </>
  );
}
