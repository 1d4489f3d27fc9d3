import { Button, makeStyles, Spinner } from '@fluentui/react-components';
import {
  ArrowLeftRegular,
  BoxMultipleRegular,
  DocumentPrintRegular,
  EditRegular,
  EyeRegular,
  PrintRegular,
  WarningRegular,
} from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import type { Batch } from '#shared-types/batches/batch.ts';
import { verifyPath } from '#shared-types/batches/verify-url.ts';
import type { LabReport } from '#shared-types/lab-reports/lab-report.ts';
import type { Recipient } from '#shared-types/recalls/recipients.ts';
import { useCatalogue, type BatchEntry } from '../../data/use-catalogue.ts';
import { useIsOwner } from '../../data/use-person.ts';
import { EditBatchDialog } from '../../domain-ui/batch-form/edit-batch-dialog.tsx';
import { LabelDialog } from '../../domain-ui/labels/label-dialog.tsx';
import { OwnerOnly } from '../../domain-ui/owner-only.tsx';
import { LinkButton, NEW_TAB } from '../../ui/actions.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Page, Stack, Surface } from '../../ui/page.tsx';
import { PORTRAIT } from '../../ui/screen-size.ts';
import { DetailsPanel, LabPanel } from './batch-facts.tsx';
import { BatchStock } from './batch-stock.tsx';
import { BatchTabs } from './batch-tabs.tsx';
import { LabReportsPanel, type ReportAction } from './lab-reports-panel.tsx';
import { LedgerPanel } from './ledger-panel.tsx';
import './print.css';
import { PrintedHeading } from './printed-heading.tsx';
import { PrintedStock } from './printed-lists.tsx';
import { RecallDialog } from './recall-dialogs.tsx';
import { RecallPanel } from './recall-panel.tsx';
import { ReportDialog } from './report-dialogs.tsx';
import { usePrintedAt } from './use-printed-at.ts';
import { useRecallState, useRecipients, type RecallState } from './use-trace.ts';

const useStyles = makeStyles({
  columns: {
    display: 'grid',
    gridTemplateColumns: 'repeat(2, minmax(0, 1fr))',
    gap: '20px',
    [PORTRAIT]: { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
});

type FormKind = 'edit' | 'recall';

export function BatchPage(): ReactElement {
  const { id = '' } = useParams();
  return <BatchWithForms key={id} id={id} />;
}

/** The forms are held here, so that a deletion on another device does not take them with the page. */
function BatchWithForms({ id }: { id: string }): ReactElement {
  const catalogue = useCatalogue();
  const entry = catalogue?.byId.get(id);
  const recall = useRecallState(id);
  const recipients = useRecipients(id, recall.inForce);
  const [form, setForm] = useState<{ kind: FormKind; opened: BatchEntry }>();
  const [onReport, setOnReport] = useState<{ action: ReportAction; batch: Batch; report: LabReport }>();
  const close = (): void => setForm(undefined);
  return (
    <>
      {entry ? (
        <div className="batch-record">
          <BatchView
            {...{ entry, recall, recipients }}
            onOpen={(kind) => setForm({ kind, opened: entry })}
            onReport={(action, report) => setOnReport({ action, report, batch: entry.batch })}
          />
        </div>
      ) : (
        <NoBatch isLoaded={catalogue !== undefined} />
      )}
      {form?.kind === 'edit' && <EditBatchDialog batch={form.opened.batch} onClose={close} />}
      {onReport && <ReportDialog {...onReport} onClose={() => setOnReport(undefined)} />}
      {form?.kind === 'recall' && (
        <RecallDialog entry={entry ?? form.opened} recipients={recipients} onClose={close} />
      )}
    </>
  );
}

function NoBatch({ isLoaded }: { isLoaded: boolean }): ReactElement {
  return (
    <Page title="Batch">
      {isLoaded ? (
        <Surface>
          <EmptyState
            icon={<BoxMultipleRegular />}
            title="Batch not found"
            hint="It has been deleted, or has not reached this device yet."
          >
            <LinkButton to="/batches" icon={<ArrowLeftRegular />}>
              All batches
            </LinkButton>
          </EmptyState>
        </Surface>
      ) : (
        <Spinner label="Loading the batch" />
      )}
    </Page>
  );
}

interface BatchViewProps {
  entry: BatchEntry;
  recall: RecallState;
  recipients: Recipient[] | undefined;
  onOpen(form: FormKind): void;
  onReport(action: ReportAction, report: LabReport): void;
}

function BatchView({ entry, recall, recipients, onOpen, onReport }: BatchViewProps): ReactElement {
  const { batch, product } = entry;
  const styles = useStyles();
  const isOwner = useIsOwner();
  const [isLabelling, setLabelling] = useState(false);
  const printedAt = usePrintedAt();
  const isPrinted = printedAt !== undefined;
  const isRecalled = recall.inForce.length > 0;

  return (
    <Page
      title={`Batch ${batch.batchCode}`}
      subtitle={product}
      actions={
        <>
          <Button as="a" href={verifyPath(batch.batchCode)} icon={<EyeRegular />} {...NEW_TAB}>
            Verification page
          </Button>
          <OwnerOnly>
            <Button icon={<EditRegular />} onClick={() => onOpen('edit')}>
              Edit
            </Button>
            {!isRecalled && (
              <Button icon={<WarningRegular />} onClick={() => onOpen('recall')}>
                Recall
              </Button>
            )}
            <Button icon={<DocumentPrintRegular />} onClick={() => print()}>
              Print record
            </Button>
          </OwnerOnly>
          <Button
            appearance={isRecalled ? 'secondary' : 'primary'}
            icon={<PrintRegular />}
            onClick={() => setLabelling(true)}
          >
            Print labels
          </Button>
        </>
      }
    >
      {printedAt && <PrintedHeading batchCode={batch.batchCode} printedAt={printedAt} />}
      {recall.isWithdrawalUnsynced && !isRecalled && (
        <Notice intent="warning" title="Not public yet">
          The recall is withdrawn on this device only. Customers may still see it until this device syncs.
        </Notice>
      )}
      <RecallPanel entry={entry} recall={recall} recipients={recipients} />
      <div className={styles.columns}>
        <DetailsPanel entry={entry} />
        <LabPanel batch={batch} />
      </div>
      {isOwner ? (
        <>
          <LabReportsPanel batch={batch} onAct={onReport} />
          <LedgerPanel batch={batch} />
          <BatchTabs {...{ entry, recall, recipients, isPrinted }} />
        </>
      ) : (
        <>
          <div className="screen-only">
            <Stack>
              <BatchStock batch={batch} />
            </Stack>
          </div>
          <div className="print-only">
            <PrintedStock batch={batch} isWanted={isPrinted} />
          </div>
        </>
      )}
      {isLabelling && <LabelDialog entry={entry} onClose={() => setLabelling(false)} />}
    </Page>
  );
}
