import { Button, makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import { CheckmarkCircleFilled, ChevronRightRegular } from '@fluentui/react-icons';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { z } from 'zod';
import { useLocalState } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useSettings } from '../../data/use-settings.ts';
import { hasMadeLabels } from '../../domain-ui/labels/label-choices.ts';
import { NEW_TAB } from '../../ui/actions.tsx';
import { Panel } from '../../ui/page.tsx';
import { savedChoice, useSaved } from '../../ui/saved-choice.ts';
import { Quiet } from '../../ui/text.tsx';
import { firstSteps, type Step } from './first-steps.ts';

const followedSteps = savedChoice('getting-started', z.array(z.string()));
const HIDDEN = 'hidden';

const useStyles = makeStyles({
  panel: { gap: '8px', paddingTop: '12px', paddingBottom: '12px' },
  list: { margin: 0, padding: 0, listStyle: 'none' },
  step: {
    display: 'flex',
    alignItems: 'center',
    gap: '16px',
    minHeight: '56px',
    padding: '8px 0',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
    color: tokens.colorNeutralForeground3,
    textDecoration: 'none',
    '& > *': { flexShrink: 0 },
  },
  open: {
    color: tokens.colorBrandForegroundLink,
    ':hover': { background: tokens.colorNeutralBackground1Hover },
  },
  number: {
    display: 'grid',
    placeItems: 'center',
    width: '26px',
    height: '26px',
    margin: '3px',
    border: '1.5px solid',
    borderRadius: '50%',
    fontWeight: tokens.fontWeightSemibold,
  },
  text: { flexGrow: 1, width: 0 },
  title: { fontWeight: tokens.fontWeightSemibold },
});

export function GettingStarted({
  entries,
  hasPeptide,
}: {
  entries: BatchEntry[];
  hasPeptide: boolean;
}): ReactNode {
  const styles = useStyles();
  const settings = useSettings();
  // Until its first sync ends, a new tablet cannot tell whether the shop is empty.
  const { isReady } = useLocalState().meta;
  const [followed, setFollowed] = useSaved(followedSteps, []);
  const steps = firstSteps({
    settings,
    hasPeptide,
    entries,
    hasMadeLabels: hasMadeLabels(),
    followed,
  });
  if (!isReady || steps.length === 0 || followed.includes(HIDDEN)) return null;

  const remember = (id: string): void => setFollowed([...new Set([...followed, id])]);

  return (
    <Panel
      title="Get to your first verified vial"
      className={styles.panel}
      actions={
        <>
          <Quiet>{`${steps.filter(({ isDone }) => isDone).length} of ${steps.length} done`}</Quiet>
          <Button appearance="subtle" onClick={() => remember(HIDDEN)}>
            Hide
          </Button>
        </>
      }
    >
      <ol className={styles.list}>
        {steps.map((step, index) => (
          <li key={step.id}>
            <StepRow step={step} number={index + 1} onFollow={() => remember(step.id)} />
          </li>
        ))}
      </ol>
    </Panel>
  );
}

function StepRow({ step, number, onFollow }: { step: Step; number: number; onFollow(): void }): ReactElement {
  const styles = useStyles();
  const content = (
    <>
      {step.isDone ? (
        <CheckmarkCircleFilled fontSize={32} color={tokens.colorPaletteGreenForeground1} />
      ) : (
        <span aria-hidden="true" className={styles.number}>
          {number}
        </span>
      )}
      <div className={styles.text}>
        <div className={styles.title}>{step.title}</div>
        <Quiet>{step.isDone ? 'Done' : step.hint}</Quiet>
      </div>
    </>
  );
  if (!step.to) return <div className={styles.step}>{content}</div>;
  return (
    <Link
      to={step.to}
      className={mergeClasses(styles.step, !step.isDone && styles.open)}
      onClick={onFollow}
      {...(step.id === 'verify' && NEW_TAB)}
    >
      {content}
      <ChevronRightRegular fontSize={20} />
    </Link>
  );
}
