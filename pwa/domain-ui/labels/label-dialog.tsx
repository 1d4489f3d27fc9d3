import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { DocumentPdfRegular, ImageRegular } from '@fluentui/react-icons';
import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { describeVerdict, isUnfit } from '#shared-types/batches/verdict.ts';
import { editOf } from '#shared-types/commands/edit.ts';
import { Refusal, type FieldErrors } from '#shared-types/commands/refusal.ts';
import { editSettings } from '#shared-types/settings/commands.ts';
import type { SettingsFields } from '#shared-types/settings/settings.ts';
import { pick } from '#shared-types/values/objects.ts';
import { asDecimal, asWhole, orNaN } from '#shared-types/values/typed-number.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useSettings } from '../../data/use-settings.ts';
import { download } from '../../ui/download.ts';
import { FormSection, NumberField } from '../../ui/forms/fields.tsx';
import { useForm } from '../../ui/forms/use-form.ts';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Modal, ModalContent, ModalFooter } from '../../ui/modal.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Stack } from '../../ui/page.tsx';
import { PHONE } from '../../ui/screen-size.ts';
import { Quiet } from '../../ui/text.tsx';
import { BatchList } from '../batch-list.tsx';
import { PublicUrlNotice } from '../public-url-notice.tsx';
import { NeedsPublicUrl } from '../public-url-question.tsx';
import { VerdictNotice } from '../verdict-notice.tsx';
import { CodeNotice } from './code-notice.tsx';
import { orRefusal, runOf, savedPrinter, USUAL_PRINTER, type LabelChoices } from './label-choices.ts';
import { LabelFields } from './label-fields.tsx';
import { copiesIn, printsOf, usualCopies, type LabelJob } from './label-job.ts';
import { LabelPreview } from './label-preview.tsx';
import { LABEL_PRESETS } from './label-stock.ts';
import { useLabels } from './use-labels.ts';

const SHOP_CHOICES = ['labelsShowShopName', 'labelStorageLine'] as const;

const useStyles = makeStyles({
  columns: {
    display: 'grid',
    gridTemplateColumns: '260px minmax(0, 1fr)',
    alignItems: 'start',
    gap: '16px 24px',
    [PHONE]: { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
  copies: { width: '112px' },
  fault: { color: tokens.colorPaletteRedForeground1 },
});

interface LabelsDialogProps {
  entries: BatchEntry[];
  onClose(): void;
}

/** The labels of one batch. */
export function LabelDialog({ entry, onClose }: { entry: BatchEntry; onClose(): void }): ReactElement {
  return <LabelsDialog entries={useMemo(() => [entry], [entry])} onClose={onClose} />;
}

/** The labels of any number of batches, as one PDF. */
export function LabelsDialog(props: LabelsDialogProps): ReactElement {
  return (
    <NeedsPublicUrl onCancel={props.onClose}>{(url) => <Labels {...props} publicUrl={url} />}</NeedsPublicUrl>
  );
}

function Labels({ entries, publicUrl, onClose }: LabelsDialogProps & { publicUrl: string }): ReactElement {
  const [styles, tablet] = [useStyles(), useTablet()];
  const [shown, setShown] = useState(useSettings());
  const form = useForm<LabelChoices>(() => ({
    ...(savedPrinter.read() ?? USUAL_PRINTER),
    ...pick(shown, ...SHOP_CHOICES),
    startSlot: '1',
  }));
  const [typedCounts, setTypedCounts] = useState<Record<string, string>>({});
  const choices = withPlainNumbers(form.values);
  const labels = useLabels(entries, publicUrl, choices);
  const isAlone = entries.length === 1;
  const jobs = entries.map((entry, index): LabelJob => {
    const typedCopies = typedCounts[entry.batch.id] ?? usualCopies(entry, isAlone);
    return { entry, label: labels?.[index], typedCopies, copies: copiesIn(typedCopies, isAlone) };
  });
  const only = isAlone ? jobs[0] : undefined;
  const wanted = jobs.filter(({ copies }) => copies !== 0);
  const outcome = (wanted[0] ?? jobs[0])?.label;
  const label = outcome instanceof Refusal ? undefined : outcome;
  const total = jobs.reduce((sum, { copies }) => sum + (copies instanceof Refusal ? 0 : copies), 0);
  // With no label there is no sheet to judge the slot by.
  const stock = label?.stock ?? LABEL_PRESETS['roll-40x20'];
  const run = orRefusal(() => runOf({ ...choices, copies: String(total) }, stock));
  const faults = { ...faultsOf(outcome), ...faultsOf(run) };

  async function save(fileName: string, file: Blob): Promise<void> {
    const shopChoices = pick(form.values, ...SHOP_CHOICES);
    const edit = editOf<SettingsFields>(shown, shopChoices);
    if (Object.keys(edit.changes).length > 0) await tablet.run(editSettings, edit);
    setShown({ ...shown, ...shopChoices, labelStorageLine: shopChoices.labelStorageLine.trim() });
    download(fileName, file);
    savedPrinter.save(form.values);
  }
  const pdf = useSubmit({
    form,
    async save() {
      const prints = printsOf(jobs);
      if (run instanceof Refusal) throw run;
      const { labelsPdf } = await import('./label-maker.ts');
      const subject = only?.entry.batch.batchCode ?? counted(prints.length, 'batch', 'batches');
      const file = await labelsPdf(`Labels for ${subject}`, prints, run.startSlot);
      await save(`labels-${only ? subject : subject.replace(' ', '-')}.pdf`, file);
    },
    success: 'Labels downloaded',
    failure: 'Failed to make the labels',
  });
  const png = useSubmit({
    form,
    async save() {
      if (!label || !only) return;
      const fileName = `label-${only.entry.batch.batchCode}-${form.values.dpi}dpi.png`;
      await save(fileName, new Blob([label.png()], { type: 'image/png' }));
    },
    success: 'Label image downloaded',
    failure: 'Failed to make the label image',
  });

  function copiesField({ entry: { batch }, typedCopies, copies }: LabelJob): ReactElement {
    return (
      <NumberField
        label={isAlone ? 'Labels' : ''}
        aria-label={isAlone ? undefined : `Labels for ${batch.batchCode}`}
        name="copies"
        value={typedCopies}
        error={copies instanceof Refusal ? copies.message : undefined}
        onChange={(typed) => setTypedCounts({ ...typedCounts, [batch.id]: typed })}
      />
    );
  }
  const jobOf = (entry: BatchEntry): LabelJob => jobs[entries.indexOf(entry)] as LabelJob;
  const cautionsOf = (job: LabelJob): string[] =>
    !job.label || job.label instanceof Refusal ? [] : job.label.cautions;
  const commonCautions = label?.cautions.filter((caution) =>
    wanted.every((job) => cautionsOf(job).includes(caution)),
  );
  function noteOf(entry: BatchEntry): ReactNode {
    const job = jobOf(entry);
    if (job.label instanceof Refusal) return <span className={styles.fault}>{job.label.message}</span>;
    const own = cautionsOf(job).filter((caution) => !commonCautions?.includes(caution));
    return [...(isUnfit(entry.verdict) ? [describeVerdict(entry.batch, entry.verdict)] : []), ...own].join(
      ' ',
    );
  }
  const unreleased = wanted.filter(({ entry }) => entry.verdict === 'unreleased').length;

  return (
    <Modal
      title={`Labels for ${only?.entry.batch.batchCode ?? counted(entries.length, 'batch', 'batches')}`}
      size="large"
      onClose={onClose}
    >
      <ModalContent>
        <PublicUrlNotice />
        <CodeNotice entries={wanted.map(({ entry }) => entry)} />
        {only && <VerdictNotice entry={only.entry} />}
        {!only && unreleased > 0 && (
          <Notice intent="warning">
            The labels of {counted(unreleased, 'batch', 'batches')} show customers “Not Yet Released” until
            approval.
          </Notice>
        )}
        <div className={styles.columns}>
          <LabelFields form={form} faults={faults} copiesField={only && copiesField(only)} />
          <Stack>
            <LabelPreview label={outcome} run={run instanceof Refusal ? undefined : run} />
            {commonCautions?.map((caution) => (
              <Notice key={caution} intent="warning">
                {caution}
              </Notice>
            ))}
            <Quiet>
              Print the PDF at actual size (100%).{' '}
              {only
                ? 'The PNG is one label, for printers that take only images.'
                : `It holds ${counted(total, 'label')}, in the order below.`}
            </Quiet>
          </Stack>
        </div>
        {!only && (
          <FormSection title="Labels of each batch">
            <BatchList
              label="Batches"
              entries={entries}
              noteOf={noteOf}
              endOf={(entry) => <div className={styles.copies}>{copiesField(jobOf(entry))}</div>}
            />
          </FormSection>
        )}
      </ModalContent>
      <ModalFooter notice={!only && faults.copies && <Notice intent="error">{faults.copies} in all.</Notice>}>
        {only && (
          <Button icon={<ImageRegular />} disabledFocusable={!label} onClick={() => png.submit()}>
            Download PNG
          </Button>
        )}
        <Button
          appearance="primary"
          icon={<DocumentPdfRegular />}
          disabledFocusable={!label || pdf.isPending}
          onClick={() => pdf.submit()}
        >
          {pdf.isPending ? 'Making PDF...' : 'Download PDF'}
        </Button>
      </ModalFooter>
    </Modal>
  );
}

function withPlainNumbers(typed: LabelChoices): LabelChoices {
  const plain = (read: () => number): string => String(orNaN(read));
  return {
    ...typed,
    width: plain(() => asDecimal(typed.width, 'mm')),
    height: plain(() => asDecimal(typed.height, 'mm')),
    startSlot: plain(() => asWhole(typed.startSlot)),
  };
}

function faultsOf(outcome: unknown): FieldErrors {
  return outcome instanceof Refusal ? outcome.faults : {};
}
