import { Button, makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import {
  ArrowUndoRegular,
  CheckmarkCircleFilled,
  DismissCircleFilled,
  QrCodeRegular,
  QuestionCircleFilled,
  WarningFilled,
} from '@fluentui/react-icons';
import type { ReactElement, ReactNode } from 'react';
import { describeVerdict } from '#shared-types/batches/verdict.ts';
import type { OrderProblem } from '#shared-types/orders/order-problems.ts';
import type { OrderProgress } from '#shared-types/orders/order-progress.ts';
import { counted } from '#shared-types/values/words.ts';
import type { Catalogue } from '../../data/use-catalogue.ts';
import { PHONE } from '../../ui/screen-size.ts';
import { useToastsAtTheTop } from '../../ui/toasts.tsx';
import { useShelf } from './shelf.ts';
import { unreleasedIn } from './unreleased.ts';
import type { Scanning } from './use-scanning.ts';

const useStyles = makeStyles({
  dock: {
    position: 'sticky',
    bottom: '12px',
    zIndex: 5,
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: '12px 24px',
    marginTop: 'auto',
    padding: '16px 20px',
    maxHeight: '60dvh',
    overflowY: 'auto',
    borderRadius: tokens.borderRadiusXLarge,
    boxShadow: tokens.shadow16,
    [PHONE]: { padding: '12px' },
  },
  waiting: { background: tokens.colorNeutralBackgroundInverted, color: '#fff' },
  good: { background: '#0e700e', color: '#fff' },
  caution: { background: '#ffd54a', color: '#241b00' },
  bad: { background: '#b10e1c', color: '#fff' },
  message: {
    display: 'flex',
    flex: '100 1 300px',
    alignItems: 'center',
    gap: '14px',
    overflowWrap: 'anywhere',
    '& > svg': { fontSize: '44px', flexShrink: 0, [PHONE]: { fontSize: '32px' } },
  },
  // Each scan makes it jump, so that two vials of one product do not look like one.
  fresh: {
    animationName: { from: { transform: 'scale(1.6)' }, to: { transform: 'none' } },
    animationDuration: '250ms',
    '@media (prefers-reduced-motion: reduce)': { animationName: 'none' },
  },
  title: {
    fontSize: '22px',
    lineHeight: '28px',
    fontWeight: 700,
    [PHONE]: { fontSize: '18px', lineHeight: '24px' },
  },
  // Quieter than the safe answer beside it.
  override: { background: 'transparent', color: '#fff', fontWeight: 400 },
  actions: {
    display: 'flex',
    flex: '1 1 auto',
    flexWrap: 'wrap',
    gap: '8px',
    '& > *': { flexGrow: 1, height: 'auto', paddingBlock: '14px' },
  },
});

const ICONS = {
  waiting: QrCodeRegular,
  good: CheckmarkCircleFilled,
  caution: WarningFilled,
  bad: DismissCircleFilled,
};

interface Message {
  tone: keyof typeof ICONS;
  title: string;
  details: string[];
}

interface ScanDockProps {
  scanning: Scanning;
  progress: OrderProgress;
  problems: OrderProblem[];
  /** Buttons for when nothing needs an answer. */
  children: ReactNode;
}

/** The result of the last scan and what to do about it, under the thumb. */
export function ScanDock({ scanning, progress, problems, children }: ScanDockProps): ReactElement {
  const styles = useStyles();
  const [stop, vial] = [scanning.stops.at(-1), scanning.packed.at(-1)];
  const { tone, title, details } = messageOf(scanning, progress, problems, useShelf().catalogue);
  const Icon = stop?.isQuestion ? QuestionCircleFilled : ICONS[tone];
  useToastsAtTheTop();
  return (
    <section aria-label="Last scan" data-tone={tone} className={mergeClasses(styles.dock, styles[tone])}>
      <div role="alert" className={styles.message}>
        <Icon key={stop?.key ?? vial?.key} className={styles.fresh} />
        <div>
          <div className={styles.title}>{title}</div>
          {details.map((detail) => (
            <div key={detail}>{detail}</div>
          ))}
        </div>
      </div>
      {stop ? (
        <div key={stop.key} className={styles.actions}>
          {stop.choices.map((choice, index) => (
            <Button
              key={index}
              className={stop.isQuestion ? undefined : styles.override}
              onClick={() => scanning.answer(stop, choice)}
            >
              {choice.label}
            </Button>
          ))}
          <Button onClick={() => scanning.answer(stop)}>
            {stop.dismissal ?? (stop.isQuestion ? 'No, set it aside' : 'Set it aside')}
          </Button>
        </div>
      ) : (
        <div className={styles.actions}>
          {vial && (
            <Button icon={<ArrowUndoRegular />} onClick={() => scanning.undo(vial)}>
              Undo
            </Button>
          )}
          {children}
        </div>
      )}
    </section>
  );
}

function messageOf(
  { stops, packed }: Scanning,
  progress: OrderProgress,
  problems: OrderProblem[],
  catalogue: Catalogue,
): Message {
  const { missing } = progress;
  const [stop, vial] = [stops.at(-1), packed.at(-1)];
  if (stop) {
    const others = stops.length > 1 ? [`${counted(stops.length - 1, 'earlier scan')} also stopped.`] : [];
    const since = packed.filter(({ key }) => key > stop.key).length;
    const contrast = stop.dismissal ? ', into this order.' : '. That one was not.';
    const later = since > 0 ? [`${counted(since, 'vial')} packed since${contrast}`] : [];
    return {
      tone: stop.isQuestion ? 'caution' : 'bad',
      title: stop.title,
      details: [...stop.reasons, ...later, ...others],
    };
  }
  if (missing === 0 && problems.length > 0)
    return {
      tone: 'caution',
      title: 'Check this order before it is sent',
      details: problems.map(({ message }) => message),
    };
  const left = `${counted(missing, 'vial')} to go`;
  const scanned = vial && (catalogue.byId.get(vial.entry.batch.id) ?? vial.entry);
  // A finished order answers for all its vials, and not only for the last.
  const inDoubt = new Set([
    ...(scanned && scanned.verdict !== 'verified' ? [scanned] : []),
    ...(missing === 0 ? unreleasedIn(progress, catalogue) : []),
  ]);
  const cautions = [...inDoubt].map(({ batch, verdict }) => describeVerdict(batch, verdict));
  const tone = cautions.length > 0 ? 'caution' : 'good';
  if (!vial) {
    return missing === 0
      ? { tone, title: 'Order packed', details: cautions }
      : { tone: 'waiting', title: 'Scan a vial', details: [left] };
  }
  const { batch, product } = vial.entry;
  const summary = `${product}, ${vial.tally}`;
  return missing === 0
    ? { tone, title: 'Order packed', details: [`${summary} · ${batch.batchCode}`, ...cautions] }
    : { tone, title: summary, details: [`${batch.batchCode} · ${left}`, ...cautions] };
}
