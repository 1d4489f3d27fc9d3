import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { useMemo, useState, type ReactElement } from 'react';
import { LAB_TESTS, nameTests } from '#shared-types/batches/lab-tests.ts';
import { reportsAmong } from '#shared-types/lab-reports/batch-view.ts';
import { addReport } from '#shared-types/lab-reports/commands.ts';
import type { LabReport } from '#shared-types/lab-reports/lab-report.ts';
import { limitsFor, type Limits } from '#shared-types/lab-reports/limits.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { newId } from '#shared-types/values/random.ts';
import type { Certificate } from '../../certificates/certificate.ts';
import type { Catalogue } from '../../data/catalogue.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useSettings } from '../../data/use-settings.ts';
import { BatchPicker } from '../../domain-ui/batch-picker.tsx';
import { ReportFormFields } from '../../domain-ui/lab-reports/report-fields.tsx';
import { REPORT_READERS } from '../../domain-ui/lab-reports/report-values.ts';
import { FormElement } from '../../ui/forms/form-element.tsx';
import { asText, readForm, required } from '../../ui/forms/read-form.ts';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { useForm } from '../../ui/forms/use-form.ts';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Notice } from '../../ui/notice.tsx';
import { Row } from '../../ui/page.tsx';
import { PORTRAIT } from '../../ui/screen-size.ts';
import { Code } from '../../ui/text.tsx';
import { markedBy, valuesFrom } from './certificate-values.ts';
import { doubtsAbout } from './doubts.ts';
import { likeliestBatches } from './match-batch.ts';
import type { Sheet } from './use-pile.ts';

const MOST_OFFERED = 4;

const useStyles = makeStyles({
  form: { display: 'flex', flexDirection: 'column', gap: '6px', minWidth: 0 },
  actions: {
    position: 'sticky',
    bottom: 0,
    display: 'grid',
    gap: '8px',
    padding: '12px 0',
    background: tokens.colorNeutralBackground1,
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
    // Here the results lie below the first screen, and must be passed on the way to confirming them.
    [PORTRAIT]: { position: 'static' },
  },
  buttons: { justifyContent: 'flex-end' },
});

interface ConfirmReportProps {
  sheet: Sheet;
  certificate: Certificate;
  catalogue: Catalogue;
  reports: readonly LabReport[];
  /** The batch whose page the person came from. */
  given: BatchEntry | undefined;
  onAdded(batchId: string): void;
  onSkip(): void;
}

/** One certificate's form. Nothing is saved, or sent, until the person confirms it. */
export function ConfirmReport({
  sheet,
  certificate,
  catalogue,
  reports,
  given,
  onAdded,
  onSkip,
}: ConfirmReportProps): ReactElement {
  const styles = useStyles();
  const tablet = useTablet();
  const settings = useSettings();
  const limitsOf = (entry: BatchEntry | undefined): Limits =>
    entry ? limitsFor(settings, entry.peptide) : {};
  const [id] = useState(newId);
  const [likeliest] = useState(() =>
    given ? [given] : likeliestBatches(certificate, sheet.file?.name ?? '', catalogue.entries),
  );
  const form = useForm(() => {
    const sure = likeliest.length === 1 ? likeliest[0] : undefined;
    return { ...valuesFrom(certificate, sheet.file, limitsOf(sure)), batchId: sure?.batch.id ?? '' };
  });
  const { values } = form;
  const chosen = catalogue.byId.get(values.batchId);
  const choose = (entry: BatchEntry | undefined): void =>
    form.update({ batchId: entry?.batch.id ?? '', ...markedBy(limitsOf(entry), values) });

  const shop = useMemo(() => {
    const stored = groupBy(reports, ({ batchId }) => batchId);
    return catalogue.entries.map(({ batch, peptide }) => ({
      batch,
      peptide,
      reports: reportsAmong(batch, stored.get(batch.id) ?? []),
    }));
  }, [catalogue, reports]);
  const confirming = {
    ...values,
    coaFile: sheet.file?.hash ?? null,
    certificate,
    isBundled: sheet.bundleSize > 1,
  };
  const doubts = chosen ? doubtsAbout(confirming, chosen, shop) : [];
  const failed = LAB_TESTS.filter((test) => values[test].outcome === 'failed');

  const state = useSubmit({
    form,
    async save(force) {
      const read = readForm(values, addReport.input.shape, {
        ...REPORT_READERS,
        batchId: required(asText, 'Choose the batch that this report is for'),
      });
      await tablet.run(addReport, { ...read, id }, { force, files: [sheet.file], questions: doubts });
    },
    success: `Report added to batch ${chosen?.batch.batchCode}`,
    failure: 'Failed to add the report',
    onSaved: () => onAdded(values.batchId),
  });

  return (
    <FormElement state={state} isDirty={sheet.file !== undefined || form.isDirty} className={styles.form}>
      {sheet.problem && <Notice>{sheet.problem}</Notice>}
      {sheet.bundleSize > 1 && (
        <Notice>This file holds {sheet.bundleSize} certificates. Customers get the whole file.</Notice>
      )}
      <BatchPicker
        label="Batch"
        required
        hint={chosen?.batch.supplierLot && `Supplier lot ${chosen.batch.supplierLot}`}
        catalogue={catalogue}
        selected={chosen}
        error={form.bind('batchId').error}
        onPick={choose}
      />
      {!chosen && (
        <Row>
          {likeliest.slice(0, MOST_OFFERED).map((entry) => (
            <Button key={entry.batch.id} onClick={() => choose(entry)}>
              <span>
                <Code>{entry.batch.batchCode}</Code> · {entry.product}
              </span>
            </Button>
          ))}
        </Row>
      )}
      {doubts.length > 0 && !state.stop && (
        <Notice intent="warning">
          {doubts.map((doubt) => (
            <div key={doubt}>{doubt}</div>
          ))}
        </Notice>
      )}
      <ReportFormFields form={form} limits={limitsOf(chosen)} />
      <div className={styles.actions}>
        {failed.length > 0 && <Notice intent="error">This report fails {nameTests(failed)}.</Notice>}
        <SubmitOutcome state={state} />
        <Row className={styles.buttons}>
          <Button onClick={onSkip}>Skip</Button>
          <Button type="submit" appearance="primary" disabledFocusable={state.isPending}>
            Confirm report
          </Button>
        </Row>
      </div>
    </FormElement>
  );
}
