import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { BeakerRegular, DocumentPdfRegular, EyeRegular, OpenRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { LAB_TESTS, labOutcome } from '#shared-types/batches/lab-tests.ts';
import { verifyPath } from '#shared-types/batches/verify-url.ts';
import { filePath } from '#shared-types/files/file-rules.ts';
import type { Allocation } from '#shared-types/packing/allocation.ts';
import { counted } from '#shared-types/values/words.ts';
import { useLocalFileUrl } from '../../data/files.ts';
import { useSignal, useTablet } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useTable } from '../../data/use-table.ts';
import { PackedBy } from '../../domain-ui/packed-by.tsx';
import { StatusBadge } from '../../domain-ui/status-badge.tsx';
import { NEW_TAB } from '../../ui/actions.tsx';
import { Modal, ModalContent, ModalFooter } from '../../ui/modal.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Row } from '../../ui/page.tsx';
import { Code, Quiet } from '../../ui/text.tsx';
import type { OrderDialogProps } from './order-actions.tsx';
import { vialsByBatch } from './order-entry.ts';

const useStyles = makeStyles({
  batch: {
    display: 'grid',
    gap: '8px',
    padding: '12px 16px 16px',
    border: `1px solid ${tokens.colorNeutralStroke2}`,
    borderRadius: tokens.borderRadiusLarge,
  },
  notes: { margin: 0, whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' },
});

export function OrderCoasDialog({ entry, catalogue, onClose }: OrderDialogProps): ReactElement {
  const styles = useStyles();
  const isOffline = useSignal(useTablet().sync.connection) === 'offline';
  const { orderNumber, notes, staffNote } = entry.order;
  const packed = [...vialsByBatch(entry)];
  return (
    <Modal title={`Order COAs - ${orderNumber}`} size="large" onClose={onClose}>
      <ModalContent>
        {packed.length === 0 && <Quiet>This order has no batch yet. Edit the order to assign one.</Quiet>}
        {isOffline && packed.length > 0 && (
          <Notice>This device is offline. Only a COA that is saved on it will open.</Notice>
        )}
        {packed.map(([batchId, vials]) => {
          const batch = catalogue.byId.get(batchId);
          const allocations = entry.allocations.filter((each) => each.batchId === batchId);
          return batch && <BatchDocuments key={batchId} entry={batch} {...{ vials, allocations }} />;
        })}
        {notes && (
          <p className={styles.notes}>
            <Quiet>Notes:</Quiet> {notes}
          </p>
        )}
        {staffNote && (
          <p className={styles.notes}>
            <Quiet>Staff note:</Quiet> {staffNote}
          </p>
        )}
      </ModalContent>
      <ModalFooter>
        <Button onClick={onClose}>Done</Button>
      </ModalFooter>
    </Modal>
  );
}

interface BatchDocumentsProps {
  entry: BatchEntry;
  vials: number;
  allocations: Allocation[];
}

function BatchDocuments({ entry, vials, allocations }: BatchDocumentsProps): ReactElement {
  const { batchCode, coaFile, labResultsUrl, labWebsiteUrl } = entry.batch;
  const localUrl = useLocalFileUrl(coaFile);
  const storedFiles = useTable('storedFiles');
  const isUploading = coaFile !== null && !localUrl && storedFiles !== undefined && !storedFiles.get(coaFile);
  const coaUrl = coaFile && !isUploading ? (localUrl ?? filePath(coaFile)) : '';
  const hasResults = LAB_TESTS.some((test) => labOutcome(entry.batch[test]) !== 'untested');
  const withoutLabLink = hasResults ? 'Lab Link Not Available' : 'Lab Results Not Available';
  return (
    <section aria-label={batchCode} className={useStyles().batch}>
      <Row>
        <Code>{batchCode}</Code>
        <span>{entry.product}</span>
        <Quiet>{counted(vials, 'vial')}</Quiet>
        <StatusBadge entry={entry} />
        <PackedBy allocations={allocations} />
      </Row>
      <Row>
        <DocumentLink icon={<EyeRegular />} href={verifyPath(batchCode)} label="View Full Page" />
        <DocumentLink
          icon={<DocumentPdfRegular />}
          href={coaUrl}
          label={coaUrl ? 'View COA' : 'COA Not Available'}
        />
        <DocumentLink
          icon={<BeakerRegular />}
          href={labResultsUrl}
          label={labResultsUrl ? 'View Lab Results' : withoutLabLink}
        />
        {labWebsiteUrl && (
          <DocumentLink icon={<OpenRegular />} href={labWebsiteUrl} label="View COA on Lab Site" />
        )}
      </Row>
      {!coaFile && <Quiet>No COA Available: Certificate of Analysis not available for this batch</Quiet>}
      {!labResultsUrl && (
        <Quiet>
          {hasResults
            ? 'Its test results are on the full page. It has no link to the lab’s own page.'
            : 'No Lab Results Available: Lab results not available for this batch'}
        </Quiet>
      )}
      {localUrl && <Quiet>The COA is saved on this device.</Quiet>}
      {isUploading && (
        <Quiet>The COA is still on the device that added it, and opens here once that has synced.</Quiet>
      )}
    </section>
  );
}

function DocumentLink({
  icon,
  href,
  label,
}: {
  icon: ReactElement;
  href: string;
  label: string;
}): ReactElement {
  return href ? (
    <Button as="a" icon={icon} href={href} {...NEW_TAB}>
      {label}
    </Button>
  ) : (
    <Button icon={icon} disabled>
      {label}
    </Button>
  );
}
