import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { settingsFields, type Settings } from '#shared-types/settings/settings.ts';
import { decimalText } from '#shared-types/values/numbers.ts';
import { asPercent } from '#shared-types/values/typed-number.ts';
import { CheckboxField, FieldRow, NumberField } from '../../ui/forms/fields.tsx';
import { FormElement } from '../../ui/forms/form-element.tsx';
import { readForm, required } from '../../ui/forms/read-form.ts';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { Panel, Row, Stack } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';
import { useSettingsForm } from './use-settings-form.ts';

function valuesOf({ minPurity, minNetContentPercent, requireCoa }: Settings): {
  minPurity: string;
  minNetContentPercent: string;
  requireCoa: boolean;
} {
  return {
    minPurity: decimalText(minPurity),
    minNetContentPercent: decimalText(minNetContentPercent),
    requireCoa,
  };
}

export function LimitSettings({ settings }: { settings: Settings }): ReactElement {
  const { form, state } = useSettingsForm(settings, valuesOf, (values) => ({
    wanted: readForm(values, settingsFields.shape, {
      minPurity: required(asPercent),
      minNetContentPercent: required(asPercent),
    }),
  }));
  return (
    <Panel title="Lab limits">
      <FormElement state={state} isDirty={form.isDirty}>
        <Stack>
          <Quiet>
            A new result gets its mark from these, unless its product has limits of its own. Earlier reports
            keep theirs.
          </Quiet>
          <FieldRow>
            <NumberField
              label="Minimum purity"
              required
              hasDecimals
              contentAfter="%"
              {...form.bind('minPurity')}
            />
            <NumberField
              label="Minimum net content"
              required
              hasDecimals
              contentAfter="%"
              hint="Of the dose on the label"
              {...form.bind('minNetContentPercent')}
            />
          </FieldRow>
          <CheckboxField label="A batch needs a COA before it is approved" {...form.bind('requireCoa')} />
          <SubmitOutcome state={state} />
          <Row>
            <Button type="submit" disabledFocusable={state.isPending}>
              Save Limits
            </Button>
          </Row>
        </Stack>
      </FormElement>
    </Panel>
  );
}
