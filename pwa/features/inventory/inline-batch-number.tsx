import { Button } from '@fluentui/react-components';
import { AddRegular, EditRegular } from '@fluentui/react-icons';
import { useRef, useState, type ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { editOf } from '#shared-types/commands/edit.ts';
import { editInventoryItem } from '#shared-types/inventory/commands.ts';
import type { InventoryItem, InventoryItemFields } from '#shared-types/inventory/inventory-item.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { OwnerOnly } from '../../domain-ui/owner-only.tsx';
import { LinkButton } from '../../ui/actions.tsx';
import { FormElement } from '../../ui/forms/form-element.tsx';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { useForm } from '../../ui/forms/use-form.ts';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Row, Stack } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';
import { BatchNumberField, batchNumberFrom } from './batch-number-field.tsx';
import { ITEM_UPDATE_TOASTS } from './item-fields.tsx';
import type { StockEntry } from './use-stock-entries.ts';

export function InlineBatchNumber({
  entry: { item, batchEntry },
  onSaving,
}: {
  entry: StockEntry;
  onSaving(): void;
}): ReactElement {
  const [shown, setShown] = useState<InventoryItem>();
  const opener = useRef<HTMLButtonElement>(null);
  const isMissing = item.batchNumber === '';

  function close(): void {
    flushSync(() => setShown(undefined));
    opener.current?.focus();
  }

  if (shown) return <BatchNumberForm shown={shown} onSaving={onSaving} onClose={close} />;
  return (
    <Stack>
      <Quiet>
        {batchEntry
          ? `Orders packed from batch ${batchEntry.batch.batchCode} take from this stock.`
          : `${isMissing ? 'This item has no batch number' : 'No batch has this number'}, so orders do not take from this stock.`}
      </Quiet>
      <Row>
        <OwnerOnly>
          <Button
            ref={opener}
            icon={isMissing ? <AddRegular /> : <EditRegular />}
            onClick={() => setShown(item)}
          >
            {isMissing ? 'Add Batch Number' : 'Edit Batch Number'}
          </Button>
        </OwnerOnly>
        {batchEntry && <LinkButton to={`/batches/${batchEntry.batch.id}`}>Open the batch</LinkButton>}
      </Row>
    </Stack>
  );
}

interface BatchNumberFormProps {
  shown: InventoryItem;
  onSaving(): void;
  onClose(): void;
}

function BatchNumberForm({ shown, onSaving, onClose }: BatchNumberFormProps): ReactElement {
  const tablet = useTablet();
  const catalogue = useCatalogue();
  const form = useForm({ batchNumber: shown.batchNumber });
  const state = useSubmit({
    ...ITEM_UPDATE_TOASTS,
    form,
    async save(force) {
      onSaving();
      const batchNumber = await batchNumberFrom(form.values.batchNumber, catalogue, shown);
      await tablet.run(editInventoryItem, editOf<InventoryItemFields>(shown, { batchNumber }), { force });
    },
    onSaved: onClose,
  });
  return (
    <FormElement state={state} isDirty={form.isDirty}>
      <Stack>
        <BatchNumberField
          autoFocus
          catalogue={catalogue}
          peptideId={shown.peptideId}
          {...form.bind('batchNumber')}
        />
        <SubmitOutcome state={state} />
        <Row>
          <Button type="submit" disabledFocusable={state.isPending}>
            Save
          </Button>
          <Button appearance="subtle" onClick={onClose}>
            Cancel
          </Button>
        </Row>
      </Stack>
    </FormElement>
  );
}
