import { useState, type ReactElement } from 'react';
import { z } from 'zod';
import { hasLabEvidence } from '#shared-types/batches/lab-evidence.ts';
import { dispatchFields, samplesOf, sendSamples } from '#shared-types/batches/send-samples.ts';
import { stepOf, type Step } from '#shared-types/commands/steps.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { asWhole } from '#shared-types/values/typed-number.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useCatalogue, type BatchEntry } from '../../data/use-catalogue.ts';
import { useToday } from '../../data/use-settings.ts';
import { useTable } from '../../data/use-table.ts';
import { BatchList } from '../../domain-ui/batch-list.tsx';
import { StatusBadge } from '../../domain-ui/status-badge.tsx';
import { DateField, FieldRow, NumberField, TextField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { asDate, asText, readForm, required } from '../../ui/forms/read-form.ts';
import { useForm } from '../../ui/forms/use-form.ts';
import { savedChoice } from '../../ui/saved-choice.ts';
import { Quiet } from '../../ui/text.tsx';

const savedLab = savedChoice('last-lab', z.string());

interface SendSamplesDialogProps {
  entries: BatchEntry[];
  onClose(): void;
}

export function SendSamplesDialog({ entries, onClose }: SendSamplesDialogProps): ReactElement {
  const [tablet, catalogue, today, items] = [
    useTablet(),
    useCatalogue(),
    useToday(),
    useTable('inventoryItems'),
  ];
  const [stocked] = useState(() => new Set(items?.rows.map(({ batchKey }) => batchKey)));
  const form = useForm(() => ({
    labName: savedLab.read() ?? catalogue?.entries.find(({ batch }) => batch.labName)?.batch.labName ?? '',
    vials: '1',
    sentOn: today,
  }));

  async function save(force: boolean): Promise<void> {
    const dispatch = readForm(form.values, dispatchFields.shape, {
      labName: required(asText),
      vials: required(asWhole),
      sentOn: required(asDate),
    });
    const steps: Step[] = [];
    for (const { batch } of entries) {
      const input = await tablet.view.read((rows) => samplesOf(rows, batch, dispatch));
      steps.push(stepOf(sendSamples, input, batch.batchCode));
    }
    await tablet.runAll(steps, { force });
    savedLab.save(dispatch.labName);
  }

  function noteOf({ batch, codeKey }: BatchEntry): string {
    return [
      batch.labDispatchDate && `Samples went on ${formatDate(batch.labDispatchDate)}.`,
      hasLabEvidence(batch) && 'A retest: its lab details stay.',
      batch.status !== 'pending' && `It stays ${batch.status}.`,
      !stocked.has(codeKey) && 'It has no inventory item to take them from.',
    ]
      .filter(Boolean)
      .join(' ');
  }

  return (
    <FormDialog
      title="Send Samples to the Lab"
      submitLabel="Send Samples"
      pendingLabel="Saving..."
      isSubmitDisabled={entries.length === 0}
      success={`Samples of ${counted(entries.length, 'batch', 'batches')} recorded`}
      failure="Failed to record the samples"
      {...{ form, save, onClose }}
    >
      <TextField label="Lab Name" required {...form.bind('labName')} />
      <FieldRow>
        <NumberField label="Vials of each batch" required {...form.bind('vials')} />
        <DateField label="Date sent" required {...form.bind('sentOn')} />
      </FieldRow>
      <Quiet>The vials leave the stock as lab samples, and pending batches become Testing.</Quiet>
      <BatchList
        label="Batches"
        entries={entries}
        noteOf={noteOf}
        endOf={(entry) => <StatusBadge entry={entry} />}
      />
    </FormDialog>
  );
}
