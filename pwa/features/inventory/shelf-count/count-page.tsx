import { Button, makeStyles } from '@fluentui/react-components';
import { CameraRegular } from '@fluentui/react-icons';
import { useMemo, useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { counted, formatCount } from '#shared-types/values/words.ts';
import { useCatalogue } from '../../../data/use-catalogue.ts';
import { useSearch } from '../../../data/use-search.ts';
import { ScannerPanel } from '../../../scanner/scanner-panel.tsx';
import { scans } from '../../../scanner/scans.ts';
import { FormDialog } from '../../../ui/forms/form-dialog.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Page, Row } from '../../../ui/page.tsx';
import { SearchField } from '../../../ui/search-field.tsx';
import { isFoundBy, useStockEntries } from '../use-stock-entries.ts';
import { CountTable } from './count-table.tsx';
import { inShelfOrder, vialsIn, type CountedItem } from './counted-item.ts';
import { LastScanBar } from './last-scan-bar.tsx';
import { ReviewDialog } from './review-dialog.tsx';
import { useCountDraft } from './use-count-draft.ts';
import { useCountScans } from './use-count-scans.ts';

const useStyles = makeStyles({
  end: { justifyContent: 'flex-end' },
  camera: { maxWidth: '480px' },
});

export function CountPage(): ReactElement {
  const [styles, navigate] = [useStyles(), useNavigate()];
  const stock = useStockEntries();
  const entries = useMemo(() => stock && inShelfOrder(stock), [stock]);
  const draft = useCountDraft();
  const lastScan = useCountScans(entries, draft);
  const [typed, setTyped] = useState('');
  const search = useSearch(typed, useCatalogue());
  const [isCameraOn, setCameraOn] = useState(false);
  const [dialog, setDialog] = useState<'review' | 'discard'>();
  const close = (): void => setDialog(undefined);

  // Every batch ends at zero, and those items would bury the rest.
  const due = entries?.filter(
    ({ item, recounts }) => item.stockLevel !== 0 || recounts.length > 0 || item.id in draft.tallies,
  );
  const items = (due ?? []).flatMap((entry): CountedItem | [] => {
    const tally = draft.tallies[entry.item.id];
    return tally ? { ...tally, entry, found: vialsIn(tally.typed) } : [];
  });
  const hasDraft = Object.keys(draft.tallies).length > 0;
  const scanned = entries?.find(({ item }) => item.id === lastScan?.itemId);

  return (
    <Page
      title="Count the Shelves"
      subtitle={
        due &&
        `${formatCount(items.length)} of ${counted(due.length, 'item')} counted. Type each number, or scan each vial.`
      }
      actions={
        <>
          {hasDraft && <Button onClick={() => setDialog('discard')}>Discard</Button>}
          <Button appearance="primary" disabled={!hasDraft} onClick={() => setDialog('review')}>
            Review and Save
          </Button>{' '}
        </>
      }
    >
      {!draft.isKept && (
        <div data-unsaved="">
          <Notice intent="error">
            This device could not store the count in progress. Save it before you leave this screen.
          </Notice>
        </div>
      )}
      <Row>
        <SearchField
          label="Search the shelves"
          placeholder="Search by shelf, product or batch..."
          value={typed}
          onChange={setTyped}
        />
        <Button icon={<CameraRegular />} aria-expanded={isCameraOn} onClick={() => setCameraOn(!isCameraOn)}>
          Scan
        </Button>
      </Row>
      {isCameraOn && (
        <div className={styles.camera}>
          <ScannerPanel isContinuous onScan={scans.addText} onClose={() => setCameraOn(false)} />
        </div>
      )}
      <CountTable
        entries={search.isEmpty ? due : entries?.filter((entry) => isFoundBy(search, entry))}
        draft={draft}
      />
      {hasDraft && (
        <Row className={styles.end}>
          <Button onClick={() => setDialog('review')}>Review the count</Button>
        </Row>
      )}
      {scanned && <LastScanBar entry={scanned} scanKey={lastScan?.key} draft={draft} />}
      {dialog === 'review' && (
        <ReviewDialog
          items={items}
          uncounted={(due?.length ?? 0) - items.length}
          draft={draft}
          onSaved={() => void navigate('/inventory')}
          onClose={close}
        />
      )}
      {dialog === 'discard' && (
        <FormDialog
          title="Discard the Count"
          size="small"
          isDestructive
          submitLabel="Discard Count"
          pendingLabel="Discarding..."
          failure="Failed to discard the count"
          save={() => Promise.resolve(draft.forget(Object.keys(draft.tallies)))}
          onClose={close}
        >
          What you entered for {counted(items.length, 'item')} will be lost. No stock level changes.
        </FormDialog>
      )}
    </Page>
  );
}
