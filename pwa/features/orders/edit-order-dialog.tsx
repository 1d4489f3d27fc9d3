import { Button, Field, makeStyles } from '@fluentui/react-components';
import { AddRegular, DismissRegular } from '@fluentui/react-icons';
import { useRef, useState, type ReactElement, type Ref } from 'react';
import { editOf } from '#shared-types/commands/edit.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { findLive } from '#shared-types/commands/transaction.ts';
import { editOrder } from '#shared-types/orders/edit-order.ts';
import { followOrder } from '#shared-types/orders/find-order.ts';
import { numberKeyOf, orderFields, type Order, type OrderFields } from '#shared-types/orders/order.ts';
import { isReplacement } from '#shared-types/packing/allocation.ts';
import { freeWaterLineIdOf } from '#shared-types/packing/order-progress.ts';
import { titleOf } from '#shared-types/product-matching/line-text.ts';
import { pick } from '#shared-types/values/objects.ts';
import { newId } from '#shared-types/values/random.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { Catalogue } from '../../data/use-catalogue.ts';
import { useIsOwner } from '../../data/use-person.ts';
import { useToday } from '../../data/use-settings.ts';
import { BatchPicker } from '../../domain-ui/batch-picker.tsx';
import { useExistingOrderHint } from '../../domain-ui/existing-order.ts';
import { refuseUnchosen } from '../../domain-ui/new-order/order-values.ts';
import { VerdictNotice } from '../../domain-ui/verdict-notice.tsx';
import { IconButton } from '../../ui/actions.tsx';
import { NumberField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { asDate, asText, eachLine, readForm, required } from '../../ui/forms/read-form.ts';
import { useForm } from '../../ui/forms/use-form.ts';
import { Row } from '../../ui/page.tsx';
import { PHONE } from '../../ui/screen-size.ts';
import { Quiet } from '../../ui/text.tsx';
import { changesBetween, packingsOf, quantityOf, type BatchLine } from './batch-lines.ts';
import type { OrderDialogProps } from './order-actions.tsx';
import type { OrderEntry } from './order-entry.ts';
import { OrderFormFields, PackersOrderFields } from './order-fields.tsx';

const NO_BATCH = 'No batch assigned';

const useStyles = makeStyles({
  line: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) 84px auto',
    alignItems: 'start',
    gap: '8px',
    [PHONE]: { gridTemplateColumns: 'minmax(0, 1fr) auto', '& > :first-child': { gridColumn: '1 / -1' } },
  },
  remove: { marginTop: '26px' },
});

const blankLine = (): BatchLine => ({ key: newId(), batchId: '', lineId: null, quantity: '' });

function valuesOf({ order, allocations }: OrderEntry): OrderFields & { batches: BatchLine[] } {
  const lines = allocations.map(({ id, batchId, lineId, quantity }) => ({
    key: id,
    batchId,
    lineId,
    quantity: String(quantity),
  }));
  return {
    ...pick(order, 'orderNumber', 'orderDate', 'customerName', 'customerEmail', 'notes', 'staffNote'),
    batches: lines.length > 0 ? lines : [blankLine()],
  };
}

export function EditOrderDialog({ entry, catalogue, onClose }: OrderDialogProps): ReactElement {
  const tablet = useTablet();
  const today = useToday();
  const isOwner = useIsOwner();
  // An edit is measured against what the form showed when it opened, whatever a pull has brought since.
  const [{ order, allocations }, setShown] = useState(entry);
  const form = useForm(() => valuesOf(entry));
  const { batches, ...fields } = form.values;
  const pickers = useRef(new Map<string, HTMLInputElement | null>());
  const takenHint = useExistingOrderHint(
    numberKeyOf(fields.orderNumber) === order.numberKey ? '' : fields.orderNumber,
  );
  const past = allocations.every(({ isHistoric }) => isHistoric) ? allocations[0] : undefined;
  const codeOf = (batchId: string): string | undefined => catalogue.byId.get(batchId)?.batch.batchCode;

  async function save(force: boolean): Promise<void> {
    const { batches: lines, ...wanted } = readForm(form.values, orderFields.shape, {
      orderNumber: required(asText, 'Please fill in order number'),
      orderDate: required(asDate),
      batches: eachLine((line: BatchLine) => {
        if (line.batchId === '') refuseUnchosen(pickers.current.get(line.key));
        // Read here too, so that a fault shows at its own line.
        else quantityOf(line, codeOf(line.batchId));
        return line;
      }),
    });
    const packings = changesBetween(allocations, packingsOf(lines, codeOf));
    const packing =
      packings.length > 0
        ? { packings, packedOn: past?.packedOn ?? today, isHistoric: past?.isHistoric }
        : undefined;
    const edit = editOf<OrderFields>(order, isOwner ? wanted : pick(wanted, 'staffNote'));
    if (!packing && Object.keys(edit.changes).length === 0) return;
    await tablet.run(editOrder, { ...edit, packing }, { force }).catch(async (error: unknown) => {
      if (error instanceof Refusal && error.code === 'changed') await showCurrentBatches();
      throw error;
    });
  }

  /** The other fields keep what was typed, and what they are measured against. */
  async function showCurrentBatches(): Promise<void> {
    const now = await tablet.view.read(async (rows) => {
      const current = (await followOrder(rows, order.id)) ?? order;
      const held = await findLive(rows, 'allocations', 'orderId', current.id);
      return { ...entry, order: { ...order, stamps: current.stamps }, allocations: held };
    });
    setShown(now);
    form.update({ batches: valuesOf(now).batches });
  }

  const setLines = (lines: BatchLine[]): void =>
    form.update({ batches: lines.length > 0 ? lines : [blankLine()] });
  const hasBatch = batches.some(({ batchId }) => batchId !== '');

  const batchFields = (
    <>
      {batches.map((line, index) => (
        <LineFields
          key={line.key}
          label={batches.length > 1 ? `Batch Code ${index + 1}` : 'Batch Code'}
          hint={hasBatch ? lineNameOf(order, line.lineId) : NO_BATCH}
          isNew={!allocations.some(({ batchId }) => batchId === line.batchId)}
          error={form.errorAt('batches', line.key)}
          pickerRef={(input) => void pickers.current.set(line.key, input)}
          onChange={(changes) => setLines(batches.with(index, { ...line, ...changes }))}
          onRemove={() => setLines(batches.toSpliced(index, 1))}
          {...{ line, catalogue }}
        />
      ))}
      {form.bind('batches').error && <Field validationMessage={form.bind('batches').error} />}
      {hasBatch && (
        <Row>
          <Button icon={<AddRegular />} onClick={() => setLines([...batches, blankLine()])}>
            Add another batch
          </Button>
          <Button onClick={() => setLines([])}>{NO_BATCH}</Button>
        </Row>
      )}
      {allocations.length > 0 && (
        <Quiet>
          {past
            ? 'This is a past order from a file, so changing it moves no stock.'
            : 'Vials taken off this order go back into stock.'}
        </Quiet>
      )}
    </>
  );

  return (
    <FormDialog
      title="Edit Order"
      submitLabel="Update Order"
      pendingLabel="Updating..."
      success="Order updated successfully"
      failure="Failed to update order"
      {...{ form, save, onClose }}
    >
      {isOwner ? (
        <OrderFormFields
          form={form}
          orderDate={form.bind('orderDate')}
          isNumberFixed={order.store !== null}
          numberHint={order.store ? 'The store sets this number.' : takenHint}
        >
          {batchFields}
        </OrderFormFields>
      ) : (
        <PackersOrderFields order={order} staffNote={form.bind('staffNote')}>
          {batchFields}
        </PackersOrderFields>
      )}
    </FormDialog>
  );
}

function lineNameOf({ store }: Order, lineId: number | null): string | undefined {
  if (isReplacement({ lineId })) return 'Replacement';
  if (!store || lineId === null) return undefined;
  if (lineId === freeWaterLineIdOf(store)) return 'Free bacteriostatic water';
  const line = store.lines.find(({ id }) => id === lineId);
  return line ? `For ${line.quantity} × ${titleOf(line)}` : 'For a line that the store order no longer has';
}

interface LineFieldsProps {
  line: BatchLine;
  catalogue: Catalogue;
  label: string;
  hint: string | undefined;
  /** The order did not have this batch when the form opened. */
  isNew: boolean;
  error: string | undefined;
  pickerRef: Ref<HTMLInputElement>;
  onChange(changes: Partial<BatchLine>): void;
  onRemove(): void;
}

function LineFields({
  line,
  catalogue,
  label,
  hint,
  isNew,
  error,
  pickerRef,
  onChange,
  onRemove,
}: LineFieldsProps): ReactElement {
  const styles = useStyles();
  const selected = catalogue.byId.get(line.batchId);
  return (
    <>
      <div role="group" aria-label={selected?.batch.batchCode ?? 'New batch'} className={styles.line}>
        <BatchPicker
          {...{ label, hint, catalogue, selected }}
          inputRef={pickerRef}
          error={line.batchId === '' ? error : undefined}
          onPick={(picked) => onChange({ batchId: picked?.batch.id ?? '' })}
        />
        <NumberField
          label="Quantity"
          name="quantity"
          placeholder="1"
          value={line.quantity}
          error={undefined}
          aria-invalid={error !== undefined && line.batchId !== ''}
          onChange={(quantity) => onChange({ quantity })}
        />
        <IconButton label="Remove" className={styles.remove} icon={<DismissRegular />} onClick={onRemove} />
      </div>
      {/* Under the whole line, since the quantity's own column is too narrow for a sentence. */}
      {error && line.batchId !== '' && <Field validationMessage={error} />}
      {selected && isNew && <VerdictNotice entry={selected} />}
    </>
  );
}
