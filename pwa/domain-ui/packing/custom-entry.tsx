import { Button, Field, Input, makeStyles } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { LineProgress } from '#shared-types/packing/order-progress.ts';
import { totalsAfter } from '#shared-types/packing/packing-totals.ts';
import { FormElement } from '../../ui/forms/form-element.tsx';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { useForm } from '../../ui/forms/use-form.ts';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { batchFor, useShelf } from './shelf.ts';

const useStyles = makeStyles({
  form: { display: 'flex', flexDirection: 'column', gap: '8px' },
  row: { display: 'flex', flexWrap: 'wrap', alignItems: 'start', justifyContent: 'end', gap: '8px' },
  field: { flex: '1 1 200px' },
});

interface CustomEntryProps {
  orderId: string;
  progress: LineProgress;
  onClose(): void;
}

/** Fills the rest of a line from any batch, by its code. */
export function CustomEntry({ orderId, progress, onClose }: CustomEntryProps): ReactElement {
  const styles = useStyles();
  const { catalogue, packer } = useShelf();
  const form = useForm({ batchCode: '' });
  const { value, error, onChange } = form.bind('batchCode');
  const lineId = progress.line.id;
  const isFull = progress.missing === 0;
  const state = useSubmit({
    form,
    async save(force) {
      const { batch } = await batchFor(catalogue, value);
      await packer.change(
        orderId,
        (now) => {
          const vials = now.lines.find(({ key }) => key === progress.key)?.missing;
          return vials ? totalsAfter(now, [{ batchId: batch.id, lineId, vials }]) : [];
        },
        force,
      );
    },
    failure: 'Failed to assign batch',
    onSaved: onClose,
  });
  return (
    <FormElement state={state} isDirty={form.isDirty} className={styles.form}>
      <div className={styles.row}>
        <Field
          data-takes-scans
          className={styles.field}
          validationMessage={error}
          hint={isFull ? 'This line has been filled meanwhile.' : undefined}
        >
          <Input
            autoFocus
            aria-label="Custom batch code"
            placeholder="Enter batch code"
            autoComplete="off"
            autoCapitalize="characters"
            value={value}
            onChange={(_, data) => onChange(data.value)}
          />
        </Field>
        <Button type="submit" appearance="primary" disabled={value.trim() === '' || isFull}>
          Assign
        </Button>
        <Button onClick={onClose}>Cancel</Button>
      </div>
      <SubmitOutcome state={state} />
    </FormElement>
  );
}
