import { Input, makeStyles, tokens } from '@fluentui/react-components';
import { DismissRegular } from '@fluentui/react-icons';
import { useRef, type KeyboardEvent, type ReactElement } from 'react';
import { recordOrder } from '#shared-types/orders/record-order.ts';
import { newId, newToken } from '#shared-types/values/random.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { BatchEntry, Catalogue } from '../../data/use-catalogue.ts';
import { useToday } from '../../data/use-settings.ts';
import { BatchPicker } from '../../domain-ui/batch-picker.tsx';
import { refuseRepeatedBatches, useExistingOrderHint } from '../../domain-ui/existing-order.ts';
import { orderCreated } from '../../domain-ui/order-created.ts';
import { VerdictNotice } from '../../domain-ui/verdict-notice.tsx';
import { IconButton } from '../../ui/actions.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Code, Quiet } from '../../ui/text.tsx';
import { requireFilled, useForm } from '../../ui/use-form.ts';
import { packingsOf, refuseUnchosen, type BatchLine } from './batch-lines.ts';
import { OrderFormFields } from './order-fields.tsx';

const MISSING = 'Please fill in order number and select at least one batch code';

const useStyles = makeStyles({
  list: { display: 'grid', gap: '8px', margin: 0, padding: 0, listStyle: 'none' },
  item: { display: 'grid', gap: '4px' },
  about: { display: 'flex', flexWrap: 'wrap', columnGap: '4px' },
  chosen: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) 84px auto',
    alignItems: 'center',
    gap: '8px',
    padding: '6px 4px 6px 12px',
    background: tokens.colorNeutralBackground2,
    borderRadius: tokens.borderRadiusLarge,
  },
});

export function AddOrderDialog({
  catalogue,
  onClose,
}: {
  catalogue: Catalogue | undefined;
  onClose(): void;
}): ReactElement {
  const styles = useStyles();
  const tablet = useTablet();
  const today = useToday();
  const picker = useRef<HTMLInputElement>(null);
  const form = useForm({
    orderNumber: '',
    orderDate: today,
    batches: [] as BatchLine[],
    customerName: '',
    customerEmail: '',
    notes: '',
    staffNote: '',
  });
  const { batches, ...fields } = form.values;
  const chosenIds = batches.map(({ batchId }) => batchId);
  const entries = chosenIds.flatMap((id) => catalogue?.byId.get(id) ?? []);

  async function save(force: boolean): Promise<void> {
    refuseUnchosen(picker.current);
    requireFilled({ ...fields, batches: chosenIds[0] }, ['orderNumber', 'batches'], MISSING);
    requireFilled(fields, ['orderDate']);
    const packings = packingsOf(batches, (id) => catalogue?.byId.get(id)?.batch.batchCode);
    // A quantity that nobody gave must not clash with one that another device counted.
    const given = packings.map(({ batchId, quantity }, index) => ({
      batchId,
      quantity: batches[index]?.quantity.trim() ? quantity : undefined,
    }));
    const input = { ...fields, id: newId(), slipToken: newToken(), packedOn: today, batches: given };
    await tablet.run(recordOrder, input, {
      force,
      check: (rows) => refuseRepeatedBatches(rows, fields, entries),
    });
  }

  function add(entry: BatchEntry | undefined): void {
    if (!entry || chosenIds.includes(entry.batch.id)) return;
    const batchId = entry.batch.id;
    form.update({ batches: [...batches, { key: batchId, batchId, lineId: null, quantity: '' }] });
  }

  /** A scanned order number ends in Enter, and the batches come next. */
  function moveOn(event: KeyboardEvent): void {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    picker.current?.focus();
  }

  return (
    <FormDialog
      title="Add Order"
      submitLabel="Create Order"
      pendingLabel="Creating..."
      success={orderCreated(`Order ${fields.orderNumber.trim()} was saved`, entries)}
      failure="Failed to create order"
      {...{ form, save, onClose }}
    >
      <OrderFormFields
        form={form}
        numberHint={useExistingOrderHint(fields.orderNumber)}
        onNumberKeyDown={moveOn}
      >
        <BatchPicker
          label="Batch Codes"
          required
          catalogue={catalogue}
          excludedIds={chosenIds}
          inputRef={picker}
          error={form.bind('batches').error}
          onPick={add}
        />
        {batches.length > 0 && (
          <ul aria-label="Chosen batches" className={styles.list}>
            {batches.map((line) => (
              <ChosenBatch
                key={line.key}
                entry={catalogue?.byId.get(line.batchId)}
                quantity={line.quantity}
                onChange={(quantity) =>
                  form.update({ batches: batches.with(batches.indexOf(line), { ...line, quantity }) })
                }
                onRemove={() => {
                  form.update({ batches: batches.filter((other) => other !== line) });
                  picker.current?.focus();
                }}
              />
            ))}
          </ul>
        )}
      </OrderFormFields>
    </FormDialog>
  );
}

interface ChosenBatchProps {
  /** Undefined if another device has deleted it since it was chosen. */
  entry: BatchEntry | undefined;
  quantity: string;
  onChange(quantity: string): void;
  onRemove(): void;
}

function ChosenBatch({ entry, quantity, onChange, onRemove }: ChosenBatchProps): ReactElement {
  const styles = useStyles();
  const code = entry?.batch.batchCode ?? 'A deleted batch';
  return (
    <li className={styles.item}>
      <div className={styles.chosen}>
        <div>
          <Code>{code}</Code>
          {entry && (
            <div className={styles.about}>
              {entry.product} <Quiet>({entry.available} available)</Quiet>
            </div>
          )}
        </div>
        <Input
          aria-label={`Quantity of ${code}`}
          inputMode="numeric"
          autoComplete="off"
          placeholder="1"
          contentBefore="×"
          value={quantity}
          onChange={(_, { value }) => onChange(value)}
        />
        <IconButton label={`Remove ${code}`} icon={<DismissRegular />} onClick={onRemove} />
      </div>
      {entry && <VerdictNotice entry={entry} />}
    </li>
  );
}
