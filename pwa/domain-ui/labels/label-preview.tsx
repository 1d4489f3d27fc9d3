import { makeStyles, Spinner, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { Refusal } from '#shared-types/commands/refusal.ts';
import { counted } from '#shared-types/values/words.ts';
import { Notice } from '../../ui/notice.tsx';
import { Quiet } from '../../ui/text.tsx';
import type { MadeLabel } from './label-maker.ts';
import { cornerOf, slotsByPage, slotsOn, type LabelStock, type PrintRun, type Sheet } from './label-stock.ts';

const useStyles = makeStyles({
  stage: {
    display: 'flex',
    flexDirection: 'column',
    alignItems: 'center',
    justifyContent: 'center',
    gap: '12px',
    minHeight: '248px',
    margin: 0,
    padding: '16px',
    borderRadius: tokens.borderRadiusXLarge,
    background: tokens.colorNeutralBackground3,
    textAlign: 'center',
  },
  label: { maxWidth: '100%', maxHeight: '240px', borderRadius: '8px', boxShadow: tokens.shadow4 },
  sheets: { display: 'flex', alignItems: 'center', gap: '12px', textAlign: 'start' },
  sheet: { width: '72px', flexShrink: 0, background: '#fff', boxShadow: tokens.shadow2 },
});

interface LabelPreviewProps {
  label: MadeLabel | Refusal | undefined;
  run: PrintRun | undefined;
}

/** Shows the very picture that the PNG holds. */
export function LabelPreview({ label, run }: LabelPreviewProps): ReactElement {
  const styles = useStyles();
  if (!label || label instanceof Refusal) {
    return (
      <div className={styles.stage}>
        {label ? <Notice intent="error">{label.message}</Notice> : <Spinner label="Preparing the label" />}
      </div>
    );
  }
  const { png, drawing, stock, qrMillimetres } = label;
  return (
    <figure className={styles.stage}>
      <img
        src={`data:image/png;base64,${btoa(Array.from(png(), (byte) => String.fromCharCode(byte)).join(''))}`}
        alt={`Label preview: ${drawing.lines.map(({ text }) => text).join(' ')}`}
        className={styles.label}
      />
      <Quiet>
        {drawing.width} × {drawing.height} dots · QR code {qrMillimetres.toFixed(1)} mm
      </Quiet>
      {stock.sheet && run && <FirstSheet stock={stock} sheet={stock.sheet} run={run} />}
    </figure>
  );
}

function FirstSheet({ stock, sheet, run }: { stock: LabelStock; sheet: Sheet; run: PrintRun }): ReactElement {
  const styles = useStyles();
  const pages = slotsByPage(stock, run);
  const [slots = []] = pages;
  return (
    <div className={styles.sheets}>
      <svg aria-hidden="true" viewBox={`0 0 ${sheet.size.join(' ')}`} className={styles.sheet}>
        {Array.from({ length: slotsOn(sheet) }, (_, index) => {
          const [x, y] = cornerOf(sheet, index + 1);
          const fill = slots.includes(index + 1) ? tokens.colorBrandBackground : tokens.colorNeutralStroke2;
          return (
            <rect
              key={index}
              {...{ x, y }}
              width={stock.size[0]}
              height={stock.size[1] - 3}
              style={{ fill }}
            />
          );
        })}
      </svg>
      <span>
        {counted(pages.length, 'sheet')}, from slot {run.startSlot} of the first to slot{' '}
        {pages.at(-1)?.at(-1)} of {pages.length === 1 ? 'the same' : 'the last'}
      </span>
    </div>
  );
}
