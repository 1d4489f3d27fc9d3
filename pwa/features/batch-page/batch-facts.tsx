import { Button, makeStyles } from '@fluentui/react-components';
import { DocumentPdfRegular, OpenRegular } from '@fluentui/react-icons';
import type { ReactElement, ReactNode } from 'react';
import { BATCH_LABELS } from '#shared-types/batches/batch-fields.ts';
import type { Batch } from '#shared-types/batches/batch.ts';
import { LAB_TEST_LABELS, LAB_TESTS, labOutcome, type LabOutcome } from '#shared-types/batches/lab-tests.ts';
import { filePath } from '#shared-types/files/file-rules.ts';
import { formatDate, type CalendarDate } from '#shared-types/values/calendar-date.ts';
import { formatMoney } from '#shared-types/values/money.ts';
import { counted } from '#shared-types/values/words.ts';
import { useLocalFileUrl } from '../../data/files.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useIsOwner } from '../../data/use-person.ts';
import { useSyncStatus } from '../../data/use-sync-status.ts';
import { useTable } from '../../data/use-table.ts';
import { StatusBadge } from '../../domain-ui/status-badge.tsx';
import { UnsyncedMark } from '../../domain-ui/unsynced-mark.tsx';
import { NEW_TAB } from '../../ui/actions.tsx';
import { Panel, Row } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Facts, Quiet } from '../../ui/text.tsx';

const NONE = '—';
const dateOrNone = (date: CalendarDate | null): string => (date ? formatDate(date) : NONE);

export const OUTCOMES: Record<LabOutcome, ReactElement> = {
  passed: <Tag tone="good">Passed</Tag>,
  failed: <Tag tone="bad">Failed</Tag>,
  untested: <Tag>Not tested</Tag>,
};

const useStyles = makeStyles({
  result: { display: 'flex', flexDirection: 'column', alignItems: 'flex-start', gap: '4px' },
});

export function DetailsPanel({ entry }: { entry: BatchEntry }): ReactElement {
  const { batch, isUnsynced } = entry;
  const isOwner = useIsOwner();
  return (
    <Panel
      title="Details"
      actions={
        <>
          {isUnsynced && <UnsyncedMark />}
          <StatusBadge entry={entry} />
        </>
      }
    >
      <Facts
        facts={{
          Manufactured: formatDate(batch.manufactureDate),
          Expires: formatDate(batch.expiryDate),
          Quantity: counted(batch.quantity, 'vial'),
          ...(isOwner && {
            Seller: batch.sellerName,
            [BATCH_LABELS.supplierLot]: batch.supplierLot || NONE,
            Price: formatMoney(batch.priceCents),
          }),
          Lab: batch.labName || NONE,
          'Report number': batch.labReportNumber || NONE,
        }}
      />
    </Panel>
  );
}

export function LabPanel({ batch }: { batch: Batch }): ReactElement {
  const styles = useStyles();
  const results = LAB_TESTS.map((name): [string, ReactNode] => [
    LAB_TEST_LABELS[name],
    <span key={name} className={styles.result}>
      {OUTCOMES[labOutcome(batch[name])]}
      {batch[name].result}
    </span>,
  ]);
  return (
    <Panel title="Lab results">
      <Facts facts={Object.fromEntries(results)} />
      <Facts
        facts={{
          'Sent to lab': dateOrNone(batch.labDispatchDate),
          'Lab received': dateOrNone(batch.labReceiveDate),
          Tested: dateOrNone(batch.labResultsDate),
        }}
      />
      <Row>
        {batch.coaFile ? (
          <CoaLink hash={batch.coaFile}>View COA</CoaLink>
        ) : (
          <Quiet>No COA has been added.</Quiet>
        )}
        <OutsideLink href={batch.labResultsUrl}>Lab results</OutsideLink>
        <OutsideLink href={batch.labWebsiteUrl}>Lab site</OutsideLink>
      </Row>
    </Panel>
  );
}

export function CoaLink({ hash, children }: { hash: string; children: string }): ReactNode {
  const localUrl = useLocalFileUrl(hash);
  const storedFiles = useTable('storedFiles');
  const { connection } = useSyncStatus();
  if (!storedFiles) return null;
  if (!localUrl && !storedFiles.get(hash))
    return <Quiet>The COA is still on the device that added it.</Quiet>;
  return (
    <>
      <span className="print-only">Certificate on file.</span>
      {!localUrl && connection === 'offline' ? (
        <span className="screen-only">
          <Quiet>The COA needs a connection.</Quiet>
        </span>
      ) : (
        <Button as="a" href={localUrl ?? filePath(hash)} icon={<DocumentPdfRegular />} {...NEW_TAB}>
          {children}
        </Button>
      )}
    </>
  );
}

export function OutsideLink({ href, children }: { href: string; children: string }): ReactNode {
  return (
    href !== '' && (
      <>
        <span className="print-only">{href}</span>
        <Button as="a" href={href} icon={<OpenRegular />} {...NEW_TAB}>
          {children}
        </Button>
      </>
    )
  );
}
