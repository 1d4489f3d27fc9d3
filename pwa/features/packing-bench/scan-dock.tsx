import { Button, makeStyles } from '@fluentui/react-components';
import { ArrowUndoRegular } from '@fluentui/react-icons';
import type { ReactElement, ReactNode } from 'react';
import type { OrderProblem } from '#shared-types/packing/order-problems.ts';
import type { OrderProgress } from '#shared-types/packing/order-progress.ts';
import { calledOffAs } from '#shared-types/packing/packing-status.ts';
import { counted } from '#shared-types/values/words.ts';
import type { Catalogue } from '../../data/use-catalogue.ts';
import { cautionsIn } from '../../domain-ui/packing/cautions.ts';
import { useShelf } from '../../domain-ui/packing/shelf.ts';
import { cautionAbout } from '../../domain-ui/verdict-notice.tsx';
import { ScanBar, type ScanMessage } from '../../scanner/scan-bar.tsx';
import { useIsScanStopped } from '../../scanner/scan-stops.tsx';
import { isStillPacked, type PackedVial, type Scanning } from './use-scanning.ts';

const useStyles = makeStyles({
  dock: { position: 'sticky', bottom: '12px', zIndex: 5, marginTop: 'auto' },
  // Keeps the last lines clear of the stop that is shown in its place.
  gap: { height: '120px' },
});

interface ScanDockProps {
  scanning: Scanning;
  /** The order's, in the store. */
  status: string;
  progress: OrderProgress;
  problems: OrderProblem[];
  /** Buttons. */
  children: ReactNode;
}

/** The last scan, as the order now stands. */
export function ScanDock(props: ScanDockProps): ReactElement {
  const { scanning, progress, children } = props;
  const styles = useStyles();
  const vial = scanning.packed.at(-1);
  const message = messageOf(props, useShelf().catalogue);
  if (useIsScanStopped()) return <div className={styles.gap} />;
  return (
    <ScanBar {...message} scanKey={vial?.key} className={styles.dock}>
      {vial && isStillPacked(vial, progress) && (
        <Button icon={<ArrowUndoRegular />} onClick={() => scanning.undo(vial)}>
          Undo
        </Button>
      )}
      {children}
    </ScanBar>
  );
}

function messageOf(
  { scanning, status, progress, problems }: ScanDockProps,
  catalogue: Catalogue,
): ScanMessage {
  const calledOff = calledOffAs(status);
  if (calledOff)
    return { tone: 'bad', title: 'Do not send this order', details: [`It was ${calledOff} in the store.`] };
  const { missing } = progress;
  const faults = problems.map(({ message }) => message);
  if (missing === 0 && faults.length > 0)
    return { tone: 'caution', title: 'Check this order before it is sent', details: faults };

  if (missing === 0 && progress.unreplaced > 0)
    return {
      tone: 'caution',
      title: `${counted(progress.unreplaced, 'vial')} returned, not replaced`,
      details: [],
    };

  const last = scanning.packed.at(-1);
  const vial = last && isStillPacked(last, progress) ? last : undefined;
  const scanned = vial && (catalogue.byId.get(vial.entry.batch.id) ?? vial.entry);
  // For a finished order this covers all its vials, not only the last one scanned.
  const inDoubt = [
    scanned ?? [],
    missing === 0 ? cautionsIn(progress, catalogue).map(({ entry }) => entry) : [],
  ].flat();
  const cautions = [...new Set([...faults, ...inDoubt.flatMap((entry) => cautionAbout(entry) ?? [])])];
  const tone = cautions.length > 0 ? 'caution' : 'good';
  const left = `${counted(missing, 'vial')} to go`;
  if (!vial) {
    const gone = last ? [`The last scan, of ${last.entry.batch.batchCode}, has been changed since.`] : [];
    return missing === 0
      ? { tone, title: 'Order packed', details: cautions }
      : { tone: 'waiting', title: 'Scan a vial', details: [left, ...gone] };
  }
  const { batch, product } = vial.entry;
  const summary = `${product}, ${tallyOf(progress, vial)}`;
  return missing === 0
    ? { tone, title: 'Order packed', details: [`${summary} · ${batch.batchCode}`, ...cautions] }
    : { tone, title: summary, details: [`${batch.batchCode} · ${left}`, ...cautions] };
}

/** "2 of 3" */
function tallyOf({ lines }: OrderProgress, { addition, lineKey }: PackedVial): string {
  const found = lines.find(({ key }) => key === lineKey);
  if (found) return `${found.packed} of ${found.needed}`;
  return addition.lineId === null ? 'extra' : 'free extra';
}
