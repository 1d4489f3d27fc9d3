import { makeStyles, mergeClasses, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';

export type Tone = 'neutral' | 'good' | 'caution' | 'bad' | 'info';

const useStyles = makeStyles({
  tag: {
    display: 'inline-flex',
    alignItems: 'center',
    gap: '4px',
    padding: '2px 10px',
    borderRadius: '12px',
    fontSize: '13px',
    lineHeight: '20px',
    fontWeight: tokens.fontWeightSemibold,
    whiteSpace: 'nowrap',
  },
  neutral: { background: tokens.colorNeutralBackground4, color: tokens.colorNeutralForeground2 },
  good: { background: '#dff3df', color: tokens.colorPaletteGreenForeground2 },
  caution: { background: '#fdf0bf', color: '#664d00' },
  bad: { background: '#fce3e4', color: tokens.colorPaletteRedForeground2 },
  info: { background: tokens.colorBrandBackground2, color: tokens.colorBrandForeground2 },
});

/** A status: always a word, with colour only to back it up. */
export function Tag({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }): ReactElement {
  const styles = useStyles();
  return <span className={mergeClasses(styles.tag, styles[tone])}>{children}</span>;
}
