import { useState, type ReactElement } from 'react';
import { Refusal } from '#shared-types/commands/refusal.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { findLive } from '#shared-types/commands/transaction.ts';
import {
  isAt,
  isReplacement,
  REPLACEMENT_LINE_ID,
  vialsIn,
  type Allocation,
} from '#shared-types/packing/allocation.ts';
import { packOrder } from '#shared-types/packing/pack-order.ts';
import { fitBatches } from '#shared-types/packing/suggest-batches.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { BatchEntry, Catalogue } from '../../data/use-catalogue.ts';
import { useToday } from '../../data/use-settings.ts';
import { scans } from '../../scanner/scans.ts';
import { CheckboxField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { eachLine, readForm } from '../../ui/forms/read-form.ts';
import { useForm } from '../../ui/forms/use-form.ts';
import { Notice } from '../../ui/notice.tsx';
import { Quiet } from '../../ui/text.tsx';
import { BatchPicker } from '../batch-picker.tsx';
import { usePackingSlips } from '../packing-slip/use-packing-slips.ts';
import { withOneBatch } from '../use-scans.ts';
import { cautionAbout, VerdictNotice } from '../verdict-notice.tsx';
import type { SentOrderDialogProps } from './sent-order.ts';
import { useVialScans } from './use-vial-scans.ts';
import { addVial, CountedBatch, countOf, readCount, type VialCount } from './vial-counts.tsx';

/** Sends more vials on an order, in place of ones that were lost, damaged or returned. */
export function ReplacementDialog({
  order,
  allocations,
  catalogue,
  onClose,
}: SentOrderDialogProps): ReactElement {
  const tablet = useTablet();
  const today = useToday();
  const printSlips = usePackingSlips();
  const form = useForm(() => ({
    hasSlip: false,
    counts: suggestedFor(allocations, catalogue).map(({ batch }): VialCount => ({
      key: batch.id,
      vials: '',
    })),
  }));
  const entries = form.values.counts.flatMap(({ key }) => catalogue.byId.get(key) ?? []);
  const chosen = entries.filter(({ batch }) => countOf(form, batch.id) > 0);
  const cautions = chosen.flatMap((entry) => cautionAbout(entry) ?? []);
  const earlier = allocations.filter(isReplacement);
  // A replacement that another device records while this is open must not go out twice unnoticed.
  const [seen, setSeen] = useState(earlier);

  useVialScans(order.id, catalogue, (scanned) =>
    withOneBatch(scanned, ({ batch }) => {
      addVial(form, batch.id);
      scans.confirm('packed');
    }),
  );

  async function refuseIfChanged(rows: RowSource): Promise<void> {
    const now = (await findLive(rows, 'allocations', 'orderId', order.id)).filter(isReplacement);
    if (vialsIn(now) === vialsIn(seen)) return;
    setSeen(now);
    throw new Refusal(
      'changed',
      `Order ${order.orderNumber}'s replacements have just changed. Check them, and try again if this one is missing.`,
    );
  }

  async function save(force: boolean): Promise<void> {
    const counts = readForm(form.values, {}, { counts: eachLine(readCount) }).counts.filter(
      ({ vials }) => vials > 0,
    );
    if (counts.length === 0) throw new Refusal('invalid', 'Scan or count the vials to send');
    const packings = counts.map(({ batchId, vials }) => {
      const place = { batchId, lineId: REPLACEMENT_LINE_ID };
      const base = vialsIn(seen.filter((each) => isAt(each, place)));
      return { ...place, base, quantity: base + vials };
    });
    await tablet.run(
      packOrder,
      { id: order.id, packedOn: today, packings },
      { force, check: refuseIfChanged },
    );
  }

  return (
    <FormDialog
      title={`Replacement for order ${order.orderNumber}`}
      submitLabel="Record replacement"
      pendingLabel="Saving..."
      success={{
        body: ['Replacement recorded.', ...cautions].join(' '),
        isCaution: cautions.length > 0,
      }}
      onSaved={() =>
        form.values.hasSlip &&
        printSlips([order.id], new Map(chosen.map(({ batch }) => [batch.id, countOf(form, batch.id)])))
      }
      failure="Failed to record the replacement"
      {...{ form, save, onClose }}
    >
      <span>
        Scan each vial that goes out, or type how many. They leave stock, and the customer can look up their
        COAs.
      </span>
      {earlier.length > 0 && (
        <Notice>
          Already sent as replacements:{' '}
          {earlier
            .map(({ batchId, quantity }) => `${quantity} × ${catalogue.byId.get(batchId)?.batch.batchCode}`)
            .join(', ')}
        </Notice>
      )}
      {entries.map((entry) => (
        <CountedBatch key={entry.batch.id} form={form} entry={entry}>
          <Quiet>
            {[
              entry.shelf,
              `Expires ${formatDate(entry.batch.expiryDate)}`,
              `${counted(entry.available, 'vial')} in stock`,
            ]
              .filter(Boolean)
              .join(' · ')}
          </Quiet>
        </CountedBatch>
      ))}
      {chosen.map((entry) => (
        <VerdictNotice key={entry.batch.id} entry={entry} />
      ))}
      <BatchPicker
        label="Another batch"
        catalogue={catalogue}
        onScan={scans.addText}
        onPick={(picked) => picked && addVial(form, picked.batch.id)}
      />
      <CheckboxField label="Download a packing slip of only these vials" {...form.bind('hasSlip')} />
    </FormDialog>
  );
}

/** The best batch of each product that the order got. */
function suggestedFor(allocations: readonly Allocation[], { byId, entries }: Catalogue): BatchEntry[] {
  const peptideIds = new Set(allocations.map(({ batchId }) => byId.get(batchId)?.peptide.id));
  return [...peptideIds].flatMap((id) =>
    fitBatches(entries.filter(({ peptide }) => peptide.id === id)).slice(0, 1),
  );
}
