import { Button, makeStyles } from '@fluentui/react-components';
import { useSyncExternalStore, type ReactNode } from 'react';
import { counted } from '#shared-types/values/words.ts';
import { AboveDialogs } from '../ui/toasts.tsx';
import { ScanBar } from './scan-bar.tsx';
import { shownCode, type OpenStop, type ScanQueueState } from './scan-queue.ts';
import { scans } from './scans.ts';

const useStyles = makeStyles({
  place: {
    position: 'fixed',
    zIndex: 1_900_000,
    inset: 'auto 0 12px',
    width: 'min(1352px, 100vw - 24px)',
    margin: '0 auto',
    boxSizing: 'border-box',
  },
  // Quieter than the safe answer beside it.
  override: { background: 'transparent', color: '#fff', fontWeight: 400 },
});

const DISMISSALS = { stop: 'Set it aside', question: 'No, set it aside', block: 'OK' };

export function useIsScanStopped(): boolean {
  return useSyncExternalStore(scans.subscribe, () => scans.state().stops.length > 0);
}

/** Shows a scan that recorded nothing, on any screen and over any dialog, until it is answered. */
export function ScanStops(): ReactNode {
  const styles = useStyles();
  const state = useSyncExternalStore(scans.subscribe, scans.state);
  const stop = scans.holdingStop() ?? state.stops.at(-1);
  if (!stop) return null;
  const isQuestion = stop.kind === 'question';
  return (
    <AboveDialogs>
      {/* The focus stays where the next scan should go. */}
      <div onMouseDown={(event) => event.preventDefault()}>
        <ScanBar
          tone={isQuestion ? 'caution' : 'bad'}
          title={stop.title}
          details={[...stop.reasons, ...aboutOtherScans(stop, state)]}
          scanKey={stop.key + state.waiting.length}
          isQuestion={isQuestion}
          className={styles.place}
        >
          {stop.choices?.map((choice, index) => (
            <Button
              key={`${stop.key} ${index}`}
              className={isQuestion ? undefined : styles.override}
              onClick={() => scans.answer(stop, choice)}
            >
              {choice.label}
            </Button>
          ))}
          <Button key={stop.key} onClick={() => scans.answer(stop)}>
            {stop.dismissal ?? DISMISSALS[stop.kind]}
          </Button>
        </ScanBar>
      </div>
    </AboveDialogs>
  );
}

function aboutOtherScans({ kind, recordedSince }: OpenStop, { stops, waiting }: ScanQueueState): string[] {
  const codes = waiting.map(({ text }) => shownCode(text)).join(', ');
  return [
    recordedSince > 0 && `${counted(recordedSince, 'vial')} packed since. That one was not.`,
    stops.length > 1 && `${counted(stops.length - 1, 'other scan')} also stopped.`,
    kind === 'question' && codes && `Waiting for your answer: ${counted(waiting.length, 'later scan')}.`,
    kind === 'block' && codes && `Not recorded, so scan again: ${codes}`,
  ].filter((line): line is string => Boolean(line));
}
