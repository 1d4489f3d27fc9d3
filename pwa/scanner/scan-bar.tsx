import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import {
  CheckmarkCircleFilled,
  DismissCircleFilled,
  QrCodeRegular,
  QuestionCircleFilled,
  WarningFilled,
} from '@fluentui/react-icons';
import type { ReactElement, ReactNode } from 'react';
import { PHONE } from '../ui/screen-size.ts';
import { useToastsAtTheTop } from '../ui/toasts.tsx';

const useStyles = makeStyles({
  bar: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: '12px 24px',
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

export interface ScanMessage {
  tone: keyof typeof ICONS;
  title: string;
  details: string[];
}

interface ScanBarProps extends ScanMessage {
  /** Changes with each scan. */
  scanKey: number | undefined;
  isQuestion?: boolean;
  className: string;
  /** Buttons. */
  children: ReactNode;
}

/** The result of a scan and what to do about it, large and under the thumb. */
export function ScanBar({
  tone,
  title,
  details,
  scanKey,
  isQuestion,
  className,
  children,
}: ScanBarProps): ReactElement {
  const styles = useStyles();
  const Icon = isQuestion ? QuestionCircleFilled : ICONS[tone];
  useToastsAtTheTop();
  return (
    <section
      aria-label="Last scan"
      data-tone={tone}
      className={mergeClasses(styles.bar, styles[tone], className)}
    >
      <div role="alert" className={styles.message}>
        <Icon key={scanKey} className={styles.fresh} />
        <div>
          <div className={styles.title}>{title}</div>
          {details.map((detail) => (
            <div key={detail}>{detail}</div>
          ))}
        </div>
      </div>
      <div className={styles.actions}>{children}</div>
    </section>
  );
}
