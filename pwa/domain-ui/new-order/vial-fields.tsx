import { Field, Input, makeStyles, tokens } from '@fluentui/react-components';
import { DismissRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { counted, formatCount } from '#shared-types/values/words.ts';
import { scans } from '../../scanner/scans.ts';
import { IconButton } from '../../ui/actions.tsx';
import { Code, Quiet } from '../../ui/text.tsx';
import { BatchPicker } from '../batch-picker.tsx';
import { StatusBadge } from '../status-badge.tsx';
import { VerdictNotice } from '../verdict-notice.tsx';
import type { VialLine } from './order-values.ts';
import type { NewOrder } from './use-new-order.ts';

const useStyles = makeStyles({
  list: { display: 'grid', gap: '8px', margin: 0, padding: 0, listStyle: 'none' },
  item: { display: 'grid', gap: '4px' },
  line: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) 88px auto',
    alignItems: 'center',
    gap: '8px',
    padding: '8px 4px 8px 12px',
    background: tokens.colorNeutralBackground2,
    borderRadius: tokens.borderRadiusLarge,
  },
  facts: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: '2px 12px',
    overflowWrap: 'anywhere',
  },
});

/** The picker, and under it each batch of the order with its own quantity. */
export function VialFields({ label, order }: { label: string; order: NewOrder }): ReactElement {
  const styles = useStyles();
  const { form, catalogue, batchInput } = order;
  const { value: lines, error } = form.bind('batches');
  return (
    <>
      <BatchPicker
        {...{ label, catalogue, error }}
        required
        inputRef={batchInput}
        onScan={scans.addText}
        onPick={(entry, hasLeft) => entry && order.addVial(entry, hasLeft)}
      />
      {lines.length > 0 && (
        <ul aria-label="Chosen batches" className={styles.list}>
          {lines.map((line) => (
            <ChosenBatch key={line.key} line={line} order={order} />
          ))}
        </ul>
      )}
    </>
  );
}

function ChosenBatch({ line: { key, quantity }, order }: { line: VialLine; order: NewOrder }): ReactElement {
  const styles = useStyles();
  // Another device may have deleted it since it was chosen.
  const entry = order.catalogue?.byId.get(key);
  const code = entry?.batch.batchCode ?? 'A deleted batch';
  const error = order.form.errorAt('batches', key);
  return (
    <li className={styles.item}>
      <div className={styles.line}>
        <div>
          <div className={styles.facts}>
            <Code>{code}</Code>
            {entry && <b>{entry.product}</b>}
            {entry && <StatusBadge entry={entry} />}
          </div>
          {entry && (
            <div className={styles.facts}>
              <Quiet>
                {formatCount(entry.available)} of {counted(entry.batch.quantity, 'vial')}
              </Quiet>
              <Quiet>
                <span>Expiry</span> {formatDate(entry.batch.expiryDate)}
              </Quiet>
            </div>
          )}
        </div>
        <Input
          aria-label={`Quantity of ${code}`}
          aria-invalid={error !== undefined}
          data-quantity-of={key}
          inputMode="numeric"
          enterKeyHint="done"
          autoComplete="off"
          placeholder="1"
          contentBefore="×"
          value={quantity}
          onChange={(_, { value }) => order.setQuantity(key, value)}
        />
        <IconButton label={`Remove ${code}`} icon={<DismissRegular />} onClick={() => order.remove(key)} />
      </div>
      {error && <Field validationMessage={error} />}
      {entry && <VerdictNotice entry={entry} />}
    </li>
  );
}
