import { Field, Input, makeStyles, Select } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { LAB_TEST_LABELS, type LabOutcome, type LabTestName } from '#shared-types/batches/lab-tests.ts';
import { describeLimit, type Limits } from '#shared-types/lab-reports/limits.ts';
import { markOf } from '#shared-types/lab-reports/marks.ts';
import type { Binding } from '../../ui/forms/use-form.ts';
import { remarked, type LabTestValue } from './lab-test-value.ts';

const EXAMPLES: Record<LabTestName, string> = {
  purity: '99.2%',
  netContent: '10.1 mg',
  endotoxin: '< 0.05 EU/mg',
  heavyMetal: 'Not detected',
};

const useStyles = makeStyles({
  test: { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr) 136px', alignItems: 'start', gap: '8px' },
});

interface LabTestFieldProps extends Binding<LabTestValue> {
  test: LabTestName;
  limits: Limits;
}

export function LabTestField({ test, limits, value, error, onChange }: LabTestFieldProps): ReactElement {
  const label = LAB_TEST_LABELS[test];
  const limit = limits[test] && describeLimit(test, limits[test]);
  const isOutside = markOf(test, value.result, limits) === 'failed';
  return (
    <div className={useStyles().test}>
      <Field
        label={`${label} Result`}
        hint={limit && !isOutside && !error ? `Limit: ${limit}` : undefined}
        validationMessage={error ?? (isOutside ? `Outside the limit: ${limit}` : undefined)}
        validationState={error ? 'error' : isOutside ? 'warning' : 'none'}
      >
        <Input
          autoComplete="off"
          placeholder={`e.g. ${EXAMPLES[test]}`}
          value={value.result}
          onChange={(_, data) => onChange(remarked(test, value, data.value, limits))}
        />
      </Field>
      <Field label={{ children: 'Outcome', 'aria-hidden': true }}>
        <Select
          aria-label={`${label} outcome`}
          value={value.outcome}
          onChange={(_, data) =>
            onChange({ ...value, outcome: data.value as LabOutcome, chosen: data.value as LabOutcome })
          }
        >
          <option value="untested">Not tested</option>
          <option value="passed">Passed</option>
          <option value="failed">Failed</option>
        </Select>
      </Field>
    </div>
  );
}
