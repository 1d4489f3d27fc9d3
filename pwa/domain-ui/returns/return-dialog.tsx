import { Button, Radio, RadioGroup } from '@fluentui/react-components';
import { ArrowUndoRegular } from '@fluentui/react-icons';
import { useState, type ReactElement, type ReactNode } from 'react';
import { isUnfit } from '#shared-types/batches/verdict.ts';
import { Refusal } from '#shared-types/commands/refusal.ts';
import {
  keptIn,
  OUTCOME_WORDS,
  RETURN_OUTCOMES,
  vialsIn,
  type ReturnOutcome,
} from '#shared-types/packing/allocation.ts';
import { returnOf, returnVials } from '#shared-types/packing/return-vials.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { ScanButton } from '../../scanner/scan-button.tsx';
import { scans } from '../../scanner/scans.ts';
import { LabelledField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { asText, eachLine, readForm, required } from '../../ui/forms/read-form.ts';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { useForm } from '../../ui/forms/use-form.ts';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Notice } from '../../ui/notice.tsx';
import { Row } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';
import { withOneBatch } from '../use-scans.ts';
import { cautionAbout } from '../verdict-notice.tsx';
import type { SentOrder, SentOrderDialogProps } from './sent-order.ts';
import { useVialScans } from './use-vial-scans.ts';
import { addVial, CountedBatch, countOf, readCount, type VialCount } from './vial-counts.tsx';

/** Takes back vials that a customer returned, by scanning them against their order. */
export function ReturnDialog({ order, allocations, catalogue, onClose }: SentOrderDialogProps): ReactElement {
  const tablet = useTablet();
  const form = useForm({ counts: [] as VialCount[], outcome: '' });
  const outcome = form.bind('outcome');
  const byBatch = groupBy(allocations, ({ batchId }) => batchId);
  const keptOf = (batchId: string): number => keptIn(byBatch.get(batchId) ?? []);
  const entries = [...byBatch.keys()].flatMap((batchId) => catalogue.byId.get(batchId) ?? []);
  const returning = entries.filter(({ batch }) => countOf(form, batch.id) > 0);
  const total = returning.reduce((sum, { batch }) => sum + countOf(form, batch.id), 0);
  // A return that another device records while this is open must not be counted twice unnoticed.
  const [seen, setSeen] = useState<typeof allocations | undefined>(allocations);

  function take({ batch, product }: BatchEntry): void {
    const kept = keptOf(batch.id);
    if (countOf(form, batch.id) < kept) {
      addVial(form, batch.id);
      return scans.confirm('packed');
    }
    const [title, reason] = byBatch.has(batch.id)
      ? [
          'one too many',
          `Order ${order.orderNumber} has only ${counted(kept, 'vial')} of batch ${batch.batchCode} to return.`,
        ]
      : [
          'not from this order',
          `Order ${order.orderNumber} got no ${product} from batch ${batch.batchCode}.`,
        ];
    scans.stop({ kind: 'stop', title: `Stop: ${title}`, reasons: [reason] });
  }
  useVialScans(order.id, catalogue, (scanned) => {
    const sent = scanned.filter(({ batch }) => byBatch.has(batch.id));
    return withOneBatch(sent.length > 0 ? sent : scanned.slice(0, 1), take);
  });

  async function save(): Promise<void> {
    const read = readForm(
      form.values,
      {},
      {
        counts: eachLine(readCount),
        outcome: required(asText, 'Choose what happens to the vials'),
      },
    );
    const returns = read.counts
      .filter(({ vials }) => vials > 0)
      .map(({ batchId, vials }) => returnOf(seen ?? allocations, batchId, vials));
    await tablet
      .run(returnVials, { id: order.id, outcome: read.outcome as ReturnOutcome, returns })
      .catch((error: unknown) => {
        if (error instanceof Refusal && error.code === 'changed') setSeen(undefined);
        throw error;
      });
  }

  return (
    <FormDialog
      title={`Return from order ${order.orderNumber}`}
      submitLabel="Record return"
      pendingLabel="Saving..."
      success={`${counted(total, 'vial')} ${OUTCOME_WORDS[outcome.value as ReturnOutcome]}`}
      failure="Failed to record the return"
      {...{ form, save, onClose }}
    >
      <Row>
        <ScanButton label="Camera" onScan={scans.addText} />
        <span>Scan each vial that came back, or type how many.</span>
      </Row>
      {entries.map((entry) => (
        <CountedBatch key={entry.batch.id} form={form} entry={entry}>
          <Quiet>{counted(vialsIn(byBatch.get(entry.batch.id) ?? []), 'vial')} sent</Quiet>
          {RETURN_OUTCOMES.map((each) => (
            <EarlierReturns
              key={each}
              batchId={entry.batch.id}
              outcome={each}
              onUndone={() => setSeen(undefined)}
              {...{ order, allocations }}
            />
          ))}
        </CountedBatch>
      ))}
      <LabelledField
        label="What happens to them?"
        required
        hint="A recall will still list this customer."
        error={outcome.error}
      >
        <RadioGroup
          name={outcome.name}
          value={outcome.value}
          onChange={(_, { value }) => outcome.onChange(value)}
        >
          <Radio value="restocked" label="Restock: they can be sold again" />
          <Radio value="writtenOff" label="Write off: they are damaged or opened" />
        </RadioGroup>
      </LabelledField>
      {outcome.value === 'restocked' &&
        returning
          .filter(({ verdict }) => isUnfit(verdict))
          .map((entry) => (
            <Notice key={entry.batch.id} intent="warning">
              {cautionAbout(entry)} Its vials will count as stock, but cannot be sold.
            </Notice>
          ))}
    </FormDialog>
  );
}

interface EarlierReturnsProps extends SentOrder {
  batchId: string;
  outcome: ReturnOutcome;
  onUndone(): void;
}

function EarlierReturns({ order, allocations, batchId, outcome, onUndone }: EarlierReturnsProps): ReactNode {
  const tablet = useTablet();
  const vials = allocations.reduce((sum, each) => sum + (each.batchId === batchId ? each[outcome] : 0), 0);
  const undo = useSubmit({
    save: () =>
      tablet.run(returnVials, { id: order.id, outcome, returns: [returnOf(allocations, batchId, -1)] }),
    failure: 'Failed to undo the return',
    onSaved: onUndone,
  });
  if (vials === 0) return null;
  return (
    <Row>
      {vials} returned and {OUTCOME_WORDS[outcome]}
      <Button appearance="subtle" icon={<ArrowUndoRegular />} onClick={() => undo.submit()}>
        {vials > 1 ? 'Undo one' : 'Undo'}
      </Button>
      <SubmitOutcome state={undo} />
    </Row>
  );
}
