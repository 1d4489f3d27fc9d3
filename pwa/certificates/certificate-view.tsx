import { Button, makeStyles, Spinner, tokens } from '@fluentui/react-components';
import { ZoomIn24Regular, ZoomOut24Regular } from '@fluentui/react-icons';
import { useEffect, useLayoutEffect, useRef, useState, type ReactElement } from 'react';
import { Notice } from '../ui/notice.tsx';
import { PdfPages } from './pdf-pages.tsx';
import { Picture } from './picture.tsx';
import type { Outcome } from './worker/job-queue.ts';
import { outlineOf } from './worker/jobs.ts';
import type { Outline } from './worker/messages.ts';

const ZOOMS = [1, 1.5, 2, 3, 4];

const useStyles = makeStyles({
  view: {
    display: 'flex',
    flexDirection: 'column',
    width: '100%',
    height: '100%',
    minWidth: 0,
    minHeight: '160px',
  },
  bar: { display: 'flex', alignItems: 'center', gap: '4px' },
  count: { flexGrow: 1, color: tokens.colorNeutralForeground3 },
  scroller: {
    position: 'relative',
    flex: '1 1 0',
    overflow: 'auto',
    // Otherwise a scroll bar that comes and goes would change the pages' width each time.
    scrollbarGutter: 'stable',
    backgroundColor: tokens.colorNeutralBackground5,
  },
});

interface Props {
  file: { type: string; bytes: ArrayBuffer };
  /** The page to start at, from 1. */
  page?: number;
}

/** Fills its parent, which must have a height. It draws a PDF itself, because Android shows none in a frame. */
export function CertificateView({ file: { type, bytes }, page = 1 }: Props): ReactElement {
  const [opened, setOpened] = useState<{ bytes: ArrayBuffer; outcome: Outcome<Outline> }>();
  useEffect(() => {
    const leaving = new AbortController();
    void outlineOf(bytes, leaving.signal).then((outcome) => {
      if (!leaving.signal.aborted) setOpened({ bytes, outcome });
    });
    return () => leaving.abort();
  }, [bytes]);

  if (opened?.bytes !== bytes) return <Spinner label="Opening the certificate" />;
  const { result, problem } = opened.outcome;
  if (!result)
    return (
      <Notice intent="warning" title="This file cannot be shown.">
        {problem}
      </Notice>
    );
  return <OpenedFile file={{ type, bytes }} page={page} outline={result} />;
}

function OpenedFile({ file, page, outline }: Required<Props> & { outline: Outline }): ReactElement {
  const styles = useStyles();
  const [step, setStep] = useState(0);
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const top = useRef(0);

  // The same line stays at the top when the pages grow.
  const zoomBy = (steps: number): void => {
    if (scroller) top.current = scroller.scrollTop / scroller.scrollHeight;
    setStep(step + steps);
  };
  useLayoutEffect(() => {
    scroller?.scrollTo({ top: top.current * scroller.scrollHeight });
  }, [scroller, step]);
  useLayoutEffect(() => {
    const start = scroller?.querySelector<HTMLElement>(`[data-page="${page}"]`);
    if (start) scroller?.scrollTo({ top: start.offsetTop });
  }, [scroller, page]);

  return (
    <div className={styles.view}>
      <div className={styles.bar}>
        <span className={styles.count}>
          {outline.kind === 'pdf' && countOf(outline.pages.length, outline.pageCount)}
        </span>
        <Button
          appearance="subtle"
          icon={<ZoomOut24Regular />}
          aria-label="Zoom out"
          disabledFocusable={step === 0}
          onClick={() => zoomBy(-1)}
        />
        <Button
          appearance="subtle"
          icon={<ZoomIn24Regular />}
          aria-label="Zoom in"
          disabledFocusable={step === ZOOMS.length - 1}
          onClick={() => zoomBy(1)}
        />
      </div>
      <div ref={setScroller} className={styles.scroller} role="group" aria-label="Certificate" tabIndex={0}>
        <div style={{ width: `${(ZOOMS[step] ?? 1) * 100}%` }}>
          {outline.kind === 'pdf' ? (
            <PdfPages bytes={file.bytes} sizes={outline.pages} scroller={scroller} />
          ) : (
            <Picture {...file} />
          )}
        </div>
      </div>
    </div>
  );
}

function countOf(shown: number, all: number): string {
  if (shown < all) return `The first ${shown} of ${all} pages`;
  return all === 1 ? '1 page' : `${all} pages`;
}
