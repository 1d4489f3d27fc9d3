import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { totalsAfter } from '#shared-types/packing/packing-totals.ts';
import { fitBatches } from '#shared-types/packing/suggest-batches.ts';
import { mentionsWater } from '#shared-types/product-matching/product-fit.ts';
import { ScanButton } from '../../scanner/scan-button.tsx';
import { TextField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { useForm } from '../../ui/forms/use-form.ts';
import { Row } from '../../ui/page.tsx';
import { batchFor, useShelf } from './shelf.ts';

export function WaterDialog({ orderId, onClose }: { orderId: string; onClose(): void }): ReactElement {
  const { catalogue, packer } = useShelf();
  const form = useForm({ batchCode: '' });
  const [suggested] = fitBatches(catalogue.entries.filter(({ peptide }) => mentionsWater(peptide)));

  async function save(force: boolean): Promise<void> {
    const { batch } = await batchFor(catalogue, form.values.batchCode);
    await packer.change(
      orderId,
      (now) => totalsAfter(now, [{ batchId: batch.id, lineId: now.freeWaterLineId, vials: 1 }]),
      force,
    );
  }

  return (
    <FormDialog
      title="Add Bacteriostatic Water COA"
      size="small"
      form={form}
      save={save}
      submitLabel="Add COA"
      pendingLabel="Adding..."
      isSubmitDisabled={form.values.batchCode.trim() === ''}
      failure="Failed to add bacteriostatic water COA"
      onClose={onClose}
    >
      <TextField
        label="Batch Code"
        hint="One free vial goes into the parcel, and the customer can look up its COA."
        autoCapitalize="characters"
        {...form.bind('batchCode')}
      />
      <Row>
        {suggested && (
          <Button onClick={() => form.update({ batchCode: suggested.batch.batchCode })}>
            Use {suggested.batch.batchCode}
          </Button>
        )}
        <ScanButton onScan={(batchCode) => form.update({ batchCode })} />
      </Row>
    </FormDialog>
  );
}
