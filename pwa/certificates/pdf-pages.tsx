import { makeStyles } from '@fluentui/react-components';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { Notice } from '../ui/notice.tsx';
import type { Size } from './file-kind.ts';
import { drawPage } from './worker/jobs.ts';

/** An iPad refuses a canvas of more than 4,096 pixels square. */
const MAX_LONG_SIDE = 4000;

/** Sizes are rounded up to this, so that a small change of width draws nothing again. */
const SIZE_STEP = 400;

const useStyles = makeStyles({
  page: { position: 'relative', backgroundColor: '#fff', '&:not(:last-child)': { marginBottom: '8px' } },
  canvas: { position: 'absolute', width: '100%', height: '100%' },
});

interface PagesProps {
  bytes: ArrayBuffer;
  sizes: Size[];
  scroller: HTMLElement | null;
}

export function PdfPages({ sizes, ...shared }: PagesProps): ReactElement {
  return (
    <>
      {sizes.map((size, index) => (
        <Page key={index} {...shared} number={index + 1} size={size} />
      ))}
    </>
  );
}

/** It takes its room at once, but holds pixels only while it is in sight or nearly so. */
function Page({
  bytes,
  scroller,
  number,
  size,
}: Omit<PagesProps, 'sizes'> & { number: number; size: Size }): ReactElement {
  const styles = useStyles();
  const box = useRef<HTMLDivElement>(null);
  const [isNear, setIsNear] = useState(false);
  const [longSide, setLongSide] = useState(0);

  useEffect(() => {
    const page = box.current;
    if (!page || !scroller) return undefined;
    const sight = new IntersectionObserver((entries) => setIsNear(entries.at(-1)?.isIntersecting ?? false), {
      root: scroller,
      rootMargin: '25% 0px',
    });
    const room = new ResizeObserver(() => {
      const pixels = Math.max(page.clientWidth, page.clientHeight) * devicePixelRatio;
      setLongSide(Math.min(MAX_LONG_SIDE, Math.ceil(pixels / SIZE_STEP) * SIZE_STEP));
    });
    for (const observer of [sight, room]) observer.observe(page);
    return () => [sight, room].forEach((observer) => observer.disconnect());
  }, [scroller]);

  return (
    <div
      ref={box}
      data-page={number}
      className={styles.page}
      style={{ aspectRatio: size.width / size.height }}
    >
      {isNear && longSide > 0 && <Drawing bytes={bytes} number={number} longSide={longSide} />}
    </div>
  );
}

function Drawing({
  bytes,
  number,
  longSide,
}: {
  bytes: ArrayBuffer;
  number: number;
  longSide: number;
}): ReactElement {
  const styles = useStyles();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [drawn, setDrawn] = useState<{ problem?: string }>();

  useEffect(() => {
    const leaving = new AbortController();
    void drawPage(bytes, number, longSide, leaving.signal).then(({ result, problem }) => {
      if (leaving.signal.aborted) return;
      setDrawn({ problem });
      if (!result || !canvas.current) return;
      const { data, width, height } = result;
      Object.assign(canvas.current, { width, height });
      canvas.current.getContext('2d')?.putImageData(new ImageData(data, width, height), 0, 0);
    });
    return () => leaving.abort();
  }, [bytes, number, longSide]);

  return (
    <>
      <canvas
        ref={canvas}
        className={styles.canvas}
        hidden={Boolean(drawn?.problem)}
        role="img"
        aria-label={`Page ${number} of the certificate`}
        aria-busy={!drawn}
      />
      {drawn?.problem && (
        <Notice intent="warning" title={`Page ${number} cannot be shown.`}>
          {drawn.problem}
        </Notice>
      )}
    </>
  );
}
