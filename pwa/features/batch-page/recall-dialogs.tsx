import { useState, type ReactElement } from 'react';
import { editOf } from '#shared-types/commands/edit.ts';
import { editRecall, recallBatch, withdrawRecall } from '#shared-types/recalls/commands.ts';
import { recallFields, type Recall, type RecallWords } from '#shared-types/recalls/recall.ts';
import type { Recipient } from '#shared-types/recalls/recipients.ts';
import { newId } from '#shared-types/values/random.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useToday } from '../../data/use-settings.ts';
import { DeletedNotice } from '../../domain-ui/deleted-notice.tsx';
import { NotesField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { asText, readForm, required } from '../../ui/forms/read-form.ts';
import { useForm, type Form } from '../../ui/forms/use-form.ts';

interface RecallDialogProps {
  entry: BatchEntry;
  recipients: Recipient[] | undefined;
  onClose(): void;
}

export function RecallDialog({
  entry: { batch, product },
  recipients,
  onClose,
}: RecallDialogProps): ReactElement {
  const tablet = useTablet();
  const recalledOn = useToday();
  const form = useForm({ reason: '', publicNotice: '' });
  async function save(): Promise<void> {
    await tablet.run(recallBatch, { ...wordsFrom(form.values), id: newId(), batchId: batch.id, recalledOn });
  }
  return (
    <FormDialog
      title={`Recall batch ${batch.batchCode}`}
      isDestructive
      form={form}
      submitLabel="Recall Batch"
      pendingLabel="Recalling..."
      success="Recall recorded"
      failure="Failed to recall the batch"
      save={save}
      onClose={onClose}
    >
      <DeletedNotice table="batches" id={batch.id} />
      <span>
        Once this has synced, every label of this batch of {product} shows “Batch Recalled”, and packing it is
        stopped.{recipients && ` It is in ${counted(recipients.length, 'order')}.`}
      </span>
      <RecallFields form={form} />
    </FormDialog>
  );
}

export function EditRecallDialog({ recall, onClose }: { recall: Recall; onClose(): void }): ReactElement {
  const tablet = useTablet();
  // An edit is measured against what the form showed when it opened, whatever a pull has brought since.
  const [shown] = useState(recall);
  const form = useForm({ reason: shown.reason, publicNotice: shown.publicNotice });
  async function save(): Promise<void> {
    await tablet.run(editRecall, editOf<RecallWords>(shown, wordsFrom(form.values)));
  }
  return (
    <FormDialog
      title="Edit the recall"
      form={form}
      submitLabel="Save Recall"
      pendingLabel="Saving..."
      success="Recall updated"
      failure="Failed to update the recall"
      save={save}
      onClose={onClose}
    >
      <RecallFields form={form} />
    </FormDialog>
  );
}

function wordsFrom(values: RecallWords): RecallWords {
  return readForm(values, recallFields.shape, { reason: required(asText), publicNotice: required(asText) });
}

function RecallFields({ form }: { form: Pick<Form<RecallWords>, 'bind'> }): ReactElement {
  return (
    <>
      <NotesField
        label="Reason"
        hint="For staff only. Customers never see it."
        required
        {...form.bind('reason')}
      />
      <NotesField
        label="Public notice"
        hint="Customers read this word for word. Say what they should do."
        required
        {...form.bind('publicNotice')}
      />
    </>
  );
}

interface WithdrawDialogProps {
  entry: BatchEntry;
  recalls: Recall[];
  onClose(): void;
}

export function WithdrawDialog({ entry: { batch }, recalls, onClose }: WithdrawDialogProps): ReactElement {
  const tablet = useTablet();
  return (
    <FormDialog
      title="Withdraw the recall"
      size="small"
      submitLabel="Withdraw Recall"
      pendingLabel="Withdrawing..."
      success="Recall withdrawn"
      failure="Failed to withdraw the recall"
      save={() => Promise.all(recalls.map(({ id }) => tablet.run(withdrawRecall, { id })))}
      onClose={onClose}
    >
      <strong>Was the recall of batch {batch.batchCode} a mistake?</strong>
      <span>
        Its labels will stop showing the recall, and it will no longer stop packing. History keeps both the
        recall and its withdrawal. Customers whom you have contacted are not told.
      </span>
    </FormDialog>
  );
}
