import { makeStyles } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { FieldErrors } from '#shared-types/commands/refusal.ts';
import { CheckboxField, NumberField, SelectField, TextField } from '../../ui/forms/fields.tsx';
import type { Form } from '../../ui/forms/use-form.ts';
import { Stack } from '../../ui/page.tsx';
import { OwnerOnly } from '../owner-only.tsx';
import { SIZE_CHOICES, usualDpi, type LabelChoices } from './label-choices.ts';
import { LABEL_PRESETS, RESOLUTIONS } from './label-stock.ts';

const useStyles = makeStyles({
  pair: { display: 'grid', gridAutoFlow: 'column', gridAutoColumns: '1fr', alignItems: 'start', gap: '12px' },
});

interface LabelFieldsProps {
  form: Form<LabelChoices>;
  faults: FieldErrors;
  /** The number of labels, when there is only one batch to ask about. */
  copiesField: ReactElement | undefined;
}

/** The preview follows the typing, and so do the faults. */
export function LabelFields({ form, faults, copiesField }: LabelFieldsProps): ReactElement {
  const styles = useStyles();
  const { size } = form.values;
  const isSheet = size !== 'custom' && 'sheet' in LABEL_PRESETS[size];
  return (
    <Stack>
      <SelectField
        label="Label size"
        options={SIZE_CHOICES}
        labelOf={(choice) => (choice === 'custom' ? 'Custom size' : LABEL_PRESETS[choice].name)}
        {...form.bind('size')}
        onChange={(choice) => form.update({ size: choice, dpi: usualDpi(choice) ?? form.values.dpi })}
      />
      {size === 'custom' && (
        <div className={styles.pair}>
          <NumberField label="Width (mm)" hasDecimals {...form.bind('width')} error={faults.width} />
          <NumberField label="Height (mm)" hasDecimals {...form.bind('height')} error={faults.height} />
        </div>
      )}
      <SelectField
        label="Printer resolution"
        hint="Brother, Dymo and office printers: 300. Most other label printers: 203."
        options={RESOLUTIONS.map((dpi) => `${dpi}` as const)}
        labelOf={(dpi) => `${dpi} dpi`}
        {...form.bind('dpi')}
      />
      {(copiesField ?? isSheet) && (
        <div className={styles.pair}>
          {copiesField}
          {isSheet && (
            <NumberField label="Starting slot" {...form.bind('startSlot')} error={faults.startSlot} />
          )}
        </div>
      )}
      <OwnerOnly>
        <TextField
          label="Storage line"
          placeholder="e.g. Store at -20°C"
          hint="For all labels, on every device"
          {...form.bind('labelStorageLine')}
        />
        <CheckboxField label="Print the shop’s name" {...form.bind('labelsShowShopName')} />
      </OwnerOnly>
    </Stack>
  );
}
