import { Button, makeStyles, ToggleButton, tokens } from '@fluentui/react-components';
import { FlashlightRegular, ImageRegular } from '@fluentui/react-icons';
import { useEffect, useEffectEvent, useRef, useState, type ReactElement } from 'react';
import { Notice } from '../ui/notice.tsx';
import { Quiet } from '../ui/text.tsx';
import { startScanSession, type ScanSession, type ScanState } from './scan-session.ts';
import { SCANNER_WORDS } from './scanner-words.ts';

const useStyles = makeStyles({
  panel: { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: '12px', width: '100%' },
  view: {
    position: 'relative',
    height: 'min(300px, 40dvh)',
    overflow: 'hidden',
    background: '#111',
    borderRadius: tokens.borderRadiusXLarge,
    '& video': { width: '100%', height: '100%', objectFit: 'cover' },
    '::after': {
      content: '""',
      position: 'absolute',
      inset: 0,
      height: '70%',
      aspectRatio: '1',
      margin: 'auto',
      border: '3px solid #fff',
      borderRadius: '12px',
      boxShadow: '0 0 0 100vmax rgb(0 0 0 / 35%)',
    },
  },
  words: { display: 'grid', textAlign: 'center' },
  advice: { margin: '4px 0 0', paddingLeft: '20px' },
  actions: { display: 'flex', flexWrap: 'wrap', justifyContent: 'center', gap: '8px' },
});

interface ScannerPanelProps {
  onScan(text: string): void;
  /** Stays open, and reports each code once for each time that it comes into view. Otherwise a read closes it. */
  isContinuous?: boolean;
  onClose(): void;
}

/** The camera, in the flow of the page. It runs for as long as the panel is mounted. */
export function ScannerPanel({ onScan, isContinuous = false, onClose }: ScannerPanelProps): ReactElement {
  const styles = useStyles();
  const panel = useRef<HTMLDivElement>(null);
  const video = useRef<HTMLVideoElement>(null);
  const photoInput = useRef<HTMLInputElement>(null);
  const session = useRef<ScanSession>(undefined);
  const [{ phase, error, isTorchOn, photoNote }, setState] = useState<ScanState>({ phase: 'starting' });

  const handOver = useEffectEvent((text: string) => {
    if (!isContinuous) onClose();
    onScan(text);
  });
  useEffect(() => {
    panel.current?.scrollIntoView({ block: 'nearest' });
    session.current = startScanSession({
      video: video.current as HTMLVideoElement,
      isContinuous,
      onScan: (text) => handOver(text),
      onState: setState,
    });
    return session.current.stop;
  }, [isContinuous]);

  return (
    <div ref={panel} role="group" aria-label="Scanner" className={styles.panel}>
      <div className={styles.view} hidden={phase === 'error'}>
        <video ref={video} muted playsInline aria-hidden="true" />
      </div>
      {phase === 'error' ? (
        <div role="alert">
          <Notice intent="error" title={SCANNER_WORDS.errorTitle}>
            <div>{error}</div>
            <ul className={styles.advice}>
              {SCANNER_WORDS.advice.map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
          </Notice>
        </div>
      ) : (
        <div className={styles.words}>
          <b>{phase === 'starting' ? SCANNER_WORDS.starting : SCANNER_WORDS.position}</b>
          <Quiet>{isContinuous ? SCANNER_WORDS.continuous : SCANNER_WORDS.automatic}</Quiet>
        </div>
      )}
      {photoNote && (
        <div role="status">
          <Notice>{photoNote}</Notice>
        </div>
      )}
      <div className={styles.actions}>
        {phase === 'error' && <Button onClick={() => session.current?.retry()}>{SCANNER_WORDS.retry}</Button>}
        {isTorchOn !== undefined && (
          <ToggleButton
            icon={<FlashlightRegular />}
            checked={isTorchOn}
            onClick={() => session.current?.toggleTorch()}
          >
            {SCANNER_WORDS.torch}
          </ToggleButton>
        )}
        <Button icon={<ImageRegular />} onClick={() => photoInput.current?.click()}>
          {SCANNER_WORDS.usePhoto}
        </Button>
        <Button onClick={onClose}>Close Scanner</Button>
      </div>
      <input
        ref={photoInput}
        hidden
        type="file"
        accept="image/*"
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) session.current?.readPhoto(file);
          target.value = '';
        }}
      />
    </div>
  );
}
