import { makeStyles } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { ENDOTOXIN_UNITS, type ProductLimits } from '#shared-types/lab-reports/limits.ts';
import { decimalText } from '#shared-types/values/numbers.ts';
import { asDecimal, asPercent } from '#shared-types/values/typed-number.ts';
import { useSettings } from '../../data/use-settings.ts';
import { FieldRow, NumberField, SelectField } from '../../ui/forms/fields.tsx';
import { optional } from '../../ui/forms/read-form.ts';
import type { Form } from '../../ui/forms/use-form.ts';
import { Stack } from '../../ui/page.tsx';

export type LimitValues = Record<Exclude<keyof ProductLimits, 'endotoxinUnit'>, string> &
  Pick<ProductLimits, 'endotoxinUnit'>;

export const LIMIT_READERS = {
  minPurity: optional(asPercent, null),
  minNetContentPercent: optional(asPercent, null),
  maxEndotoxin: optional((typed) => asDecimal(typed, 'EU'), null),
};

export function limitValuesOf(limits: ProductLimits): LimitValues {
  const textOf = (value: number | null): string => (value === null ? '' : decimalText(value));
  return {
    minPurity: textOf(limits.minPurity),
    minNetContentPercent: textOf(limits.minNetContentPercent),
    maxEndotoxin: textOf(limits.maxEndotoxin),
    endotoxinUnit: limits.endotoxinUnit,
  };
}

const useStyles = makeStyles({ summary: { padding: '12px 0', cursor: 'pointer', fontWeight: 600 } });

/** Folded away unless the product has a limit, since most go by the shop's. */
export function ProductLimitFields({
  form,
}: {
  form: Pick<Form<LimitValues>, 'bind' | 'values'>;
}): ReactElement {
  const styles = useStyles();
  const shop = useSettings();
  const { minPurity, minNetContentPercent, maxEndotoxin } = form.values;
  const [startsOpen] = useState(minPurity + minNetContentPercent + maxEndotoxin !== '');
  return (
    <details open={startsOpen}>
      <summary className={styles.summary}>Lab limits of its own</summary>
      <Stack>
        <FieldRow>
          <NumberField
            label="Minimum purity"
            hasDecimals
            contentAfter="%"
            hint={`The shop’s is ${shop.minPurity}%`}
            {...form.bind('minPurity')}
          />
          <NumberField
            label="Minimum net content"
            hasDecimals
            contentAfter="%"
            hint={`The shop’s is ${shop.minNetContentPercent}% of the label`}
            {...form.bind('minNetContentPercent')}
          />
        </FieldRow>
        <FieldRow>
          <NumberField label="Maximum endotoxin" hasDecimals {...form.bind('maxEndotoxin')} />
          <SelectField label="Measured in" options={ENDOTOXIN_UNITS} {...form.bind('endotoxinUnit')} />
        </FieldRow>
      </Stack>
    </details>
  );
}
