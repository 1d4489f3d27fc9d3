import { makeStyles, tokens } from '@fluentui/react-components';
import { CalendarEditRegular, CalendarCancelRegular, DeleteRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { Batch } from '#shared-types/batches/batch.ts';
import { productName } from '#shared-types/peptides/peptide.ts';
import { formatMoney } from '#shared-types/values/money.ts';
import { capitalised, counted } from '#shared-types/values/words.ts';
import { DeletedNotice } from '../../domain-ui/deleted-notice.tsx';
import { IconButton } from '../../ui/actions.tsx';
import { DateField, NumberField, SelectField, TextField } from '../../ui/forms/fields.tsx';
import type { Binding } from '../../ui/forms/use-form.ts';
import { PHONE } from '../../ui/screen-size.ts';
import { Quiet } from '../../ui/text.tsx';
import { figuresOf, priceOf, UNITS, type DeliveryLine, type DeliveryValues } from './delivery-values.ts';

const useStyles = makeStyles({
  row: { paddingBottom: '16px', borderBottom: `1px solid ${tokens.colorNeutralStroke2}` },
  heading: { display: 'flex', alignItems: 'center' },
  name: { display: 'flex', flexWrap: 'wrap', flexGrow: 1, columnGap: '12px', overflowWrap: 'anywhere' },
  fields: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'start',
    gap: '8px 12px',
    '& > *': { flex: '1 1 96px', minWidth: 0, [PHONE]: { flexBasis: '40%' } },
  },
  dates: { maxWidth: '480px', marginTop: '8px' },
});

type TypedField =
  'quantity' | 'kitSize' | 'price' | 'supplierLot' | 'location' | `${'manufacture' | 'expiry'}Date`;

interface DeliveryRowProps {
  line: DeliveryLine;
  delivery: DeliveryValues;
  /** The batch whose price the row starts with. */
  last: Batch | undefined;
  errorAt(field: TypedField): string | undefined;
  onChange(changes: Partial<DeliveryLine>): void;
  onRemove(): void;
}

export function DeliveryRow(props: DeliveryRowProps): ReactElement {
  const { line, delivery, last, errorAt, onChange, onRemove } = props;
  const styles = useStyles();
  const { peptide, unit, hasOwnDates } = line;
  const product = productName(peptide);
  const bind = (
    name: TypedField,
    label: string,
  ): Binding<string> & { label: string; 'aria-label': string } => ({
    name,
    label,
    'aria-label': `${label}, ${product}`,
    value: line[name] ?? '',
    error: errorAt(name),
    onChange: (value) => onChange({ [name]: value }),
  });
  const { manufactureDate, expiryDate } = delivery;

  return (
    <div role="group" aria-label={product} className={styles.row}>
      <div className={styles.heading}>
        <div className={styles.name}>
          <strong>{product}</strong>
          <Quiet>{summaryOf(line, last)}</Quiet>
        </div>
        <IconButton
          label={hasOwnDates ? 'Use the delivery’s dates' : 'Give it other dates'}
          icon={hasOwnDates ? <CalendarCancelRegular /> : <CalendarEditRegular />}
          onClick={() => onChange({ hasOwnDates: !hasOwnDates, manufactureDate, expiryDate })}
        />
        <IconButton label="Remove this row" icon={<DeleteRegular />} onClick={onRemove} />
      </div>
      <DeletedNotice table="peptides" id={peptide.id} />
      <div className={styles.fields}>
        <NumberField autoFocus enterKeyHint="next" {...bind('quantity', 'Quantity')} />
        <SelectField<DeliveryLine['unit']>
          label="Counted in"
          name="unit"
          options={UNITS}
          labelOf={capitalised}
          value={unit}
          error={undefined}
          onChange={(chosen) => onChange({ unit: chosen })}
        />
        {unit === 'kits' && <NumberField {...bind('kitSize', 'Vials in a kit')} />}
        <NumberField
          hasDecimals
          contentBefore="$"
          {...bind('price', unit === 'kits' ? 'Price per kit' : 'Price per vial')}
          value={priceOf(line, last?.priceCents)}
        />
        <TextField enterKeyHint="next" {...bind('supplierLot', 'Supplier lot')} />
        <TextField {...bind('location', 'Shelf')} />
      </div>
      {hasOwnDates && (
        <div className={styles.dates}>
          <div className={styles.fields}>
            <DateField {...bind('manufactureDate', 'Manufacture Date')} />
            <DateField {...bind('expiryDate', 'Expiry Date')} />
          </div>
        </div>
      )}
    </div>
  );
}

/** What will be saved, and whose price that is. */
function summaryOf(line: DeliveryLine, last: Batch | undefined): string {
  const { vials, centsEach, isRounded } = figuresOf(line, last?.priceCents);
  const price = Number.isNaN(centsEach) ? '' : ` at ${formatMoney(centsEach)} each`;
  return [
    !Number.isNaN(vials) && `${counted(vials, 'vial')}${price}${isRounded ? ', to the nearest cent' : ''}`,
    last && line.price === undefined && `Last price from ${last.sellerName}`,
  ]
    .filter(Boolean)
    .join(' · ');
}
