import { Button, makeStyles, Spinner, tokens } from '@fluentui/react-components';
import { useId, useMemo, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import type { Batch } from '#shared-types/batches/batch.ts';
import type { InventoryItem } from '#shared-types/inventory/inventory-item.ts';
import type { Peptide } from '#shared-types/peptides/peptide.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { formatMoney } from '#shared-types/values/money.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useCatalogue, type Catalogue } from '../../data/use-catalogue.ts';
import { useTable } from '../../data/use-table.ts';
import { LinkButton } from '../../ui/actions.tsx';
import { DateField, FieldRow, TextField } from '../../ui/forms/fields.tsx';
import { FormElement } from '../../ui/forms/form-element.tsx';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { useForm } from '../../ui/forms/use-form.ts';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Notice } from '../../ui/notice.tsx';
import { Page, Panel, Row, Stack } from '../../ui/page.tsx';
import { DeliveryRow } from './delivery-row.tsx';
import { figuresOf, readDelivery, type DeliveryLine, type DeliveryValues } from './delivery-values.ts';
import { enterMovesOn } from './enter-moves-on.ts';
import { lastBought, newLine, rememberUnits, suppliersIn } from './last-time.ts';
import { ProductAdder } from './product-adder.tsx';
import { saveDelivery } from './save-delivery.ts';

const useStyles = makeStyles({
  end: { justifyContent: 'flex-end', columnGap: '16px' },
  total: { fontWeight: tokens.fontWeightSemibold },
});

export function DeliveryPage(): ReactElement {
  const [catalogue, items, peptides] = [useCatalogue(), useTable('inventoryItems'), useTable('peptides')];
  return (
    <Page title="Receive a Delivery" subtitle="Each row becomes a pending batch, with its vials in stock.">
      {peptides?.rows.length === 0 && (
        <Notice actions={<LinkButton to="/peptides">Add a peptide</LinkButton>}>
          There are no products to receive yet.
        </Notice>
      )}
      {catalogue && items ? (
        <DeliveryForm catalogue={catalogue} items={items.rows} />
      ) : (
        <Spinner label="Loading" />
      )}
    </Page>
  );
}

interface DeliveryFormProps {
  catalogue: Catalogue;
  items: readonly InventoryItem[];
}

function DeliveryForm({ catalogue: { entries }, items }: DeliveryFormProps): ReactElement {
  const styles = useStyles();
  const [tablet, navigate, suppliersId] = [useTablet(), useNavigate(), useId()];
  const form = useForm<DeliveryValues>({ sellerName: '', manufactureDate: '', expiryDate: '', lines: [] });
  const { sellerName, lines } = form.values;
  const suppliers = useMemo(() => suppliersIn(entries), [entries]);
  const byProduct = useMemo(() => groupBy(entries, ({ peptide }) => peptide.id), [entries]);
  const lastOf = ({ peptide }: DeliveryLine): Batch | undefined =>
    lastBought(byProduct.get(peptide.id) ?? [], sellerName);

  const state = useSubmit({
    form,
    save: (force) =>
      saveDelivery(
        tablet,
        readDelivery(form.values, (line) => lastOf(line)?.priceCents),
        force,
      ),
    success: `Delivery saved: ${counted(lines.length, 'batch', 'batches')}`,
    failure: 'Failed to save the delivery',
    onSaved() {
      rememberUnits(lines);
      form.reset({ ...form.values, lines: [] });
      const chosenIds = lines.map(({ key }) => key);
      void navigate(`/batches?delivery=${chosenIds[0]}`, { replace: true, state: { chosenIds } });
    },
  });

  function add(peptide: Peptide): void {
    form.update({
      lines: [...lines, newLine(peptide, lines.at(-1), byProduct.get(peptide.id) ?? [], items)],
    });
  }

  const figures = lines.map((line) => figuresOf(line, lastOf(line)?.priceCents));
  const sumOf = (name: 'vials' | 'totalCents'): number =>
    figures.reduce((sum, each) => sum + (each[name] || 0), 0);

  return (
    <FormElement state={state} isDirty={form.isDirty}>
      <div role="presentation" onKeyDown={enterMovesOn}>
        <Stack>
          <Panel title="Supplier and dates">
            <FieldRow>
              <TextField
                label="Supplier"
                required
                autoFocus
                list={suppliersId}
                {...form.bind('sellerName')}
              />
              <DateField label="Manufacture Date" required {...form.bind('manufactureDate')} />
              <DateField label="Expiry Date" required {...form.bind('expiryDate')} />
            </FieldRow>
            <datalist id={suppliersId}>
              {suppliers.map((supplier) => (
                <option key={supplier}>{supplier}</option>
              ))}
            </datalist>
          </Panel>
          <Panel title="Products">
            {lines.map((line) => (
              <DeliveryRow
                key={line.key}
                line={line}
                delivery={form.values}
                last={lastOf(line)}
                errorAt={(field) => form.errorAt('lines', `${line.key}.${field}`)}
                onChange={(changes) =>
                  form.update({
                    lines: lines.map((each) => (each === line ? { ...line, ...changes } : each)),
                  })
                }
                onRemove={() => form.update({ lines: lines.filter((each) => each !== line) })}
              />
            ))}
            <ProductAdder addedIds={lines.map(({ peptide }) => peptide.id)} onAdd={add} />
          </Panel>
          <SubmitOutcome state={state} />
          <Row className={styles.end}>
            {lines.length > 0 && (
              <span className={styles.total}>
                {counted(lines.length, 'batch', 'batches')} · {counted(sumOf('vials'), 'vial')} ·{' '}
                {formatMoney(sumOf('totalCents'))}
              </span>
            )}
            <Button type="submit" appearance="primary" disabledFocusable={state.isPending}>
              {state.isPending ? 'Saving...' : 'Save Delivery'}
            </Button>
          </Row>
        </Stack>
      </div>
    </FormElement>
  );
}
