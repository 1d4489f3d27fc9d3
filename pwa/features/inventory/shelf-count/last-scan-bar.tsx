import { makeStyles } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { describeVerdict, isUnfit } from '#shared-types/batches/verdict.ts';
import { ScanBar } from '../../../scanner/scan-bar.tsx';
import { useIsScanStopped } from '../../../scanner/scan-stops.tsx';
import type { StockEntry } from '../use-stock-entries.ts';
import { CountField } from './count-field.tsx';
import { nameOf } from './counted-item.ts';
import type { CountDraft } from './use-count-draft.ts';

const useStyles = makeStyles({ dock: { position: 'sticky', bottom: '12px', zIndex: 5 } });

interface LastScanBarProps {
  entry: StockEntry;
  scanKey: number | undefined;
  draft: CountDraft;
}

/** The item that was last scanned, whose row may be far off the screen. */
export function LastScanBar({ entry, scanKey, draft }: LastScanBarProps): ReactNode {
  const styles = useStyles();
  const { item, batchEntry } = entry;
  if (useIsScanStopped()) return null;
  const caution =
    batchEntry && isUnfit(batchEntry.verdict) && describeVerdict(batchEntry.batch, batchEntry.verdict);
  return (
    <ScanBar
      tone={caution ? 'caution' : 'good'}
      title={`${draft.tallies[item.id]?.typed ?? 'None'} counted`}
      details={[nameOf(entry), caution || 'Scan the next vial, or tap the number to change it.']}
      scanKey={scanKey}
      className={styles.dock}
    >
      <CountField entry={entry} draft={draft} label="Vials of the scanned batch" />
    </ScanBar>
  );
}
