import { Checkbox, makeStyles } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import { formatCount } from '#shared-types/values/words.ts';
import { Row } from './page.tsx';
import { PHONE } from './screen-size.ts';

/** More slips or labels than this would take a tablet too long to draw, and a bench to hold. */
export const MAX_CHOSEN = 100;

const useStyles = makeStyles({
  bar: { [PHONE]: { gap: '4px', '& .fui-Button__icon': { display: 'none' } } },
  all: { marginLeft: '8px', [PHONE]: { marginLeft: '4px' } },
});

interface ChoiceBarProps<Item> {
  shown: readonly Item[];
  chosen: readonly Item[];
  onChoose(items: Item[]): void;
  /** The buttons that act on the chosen. */
  children: ReactNode;
}

/** Above a list whose rows can be ticked: how many are, and a tap to choose all or none. */
export function ChoiceBar<Item>({ shown, chosen, onChoose, children }: ChoiceBarProps<Item>): ReactNode {
  const styles = useStyles();
  if (shown.length + chosen.length === 0) return null;
  const all = shown.length > MAX_CHOSEN ? `Choose the first ${MAX_CHOSEN}` : 'Choose all';
  return (
    <Row className={styles.bar}>
      <Checkbox
        size="large"
        className={styles.all}
        label={chosen.length > 0 ? `${formatCount(chosen.length)} chosen` : all}
        checked={chosen.length === 0 ? false : shown.every((item) => chosen.includes(item)) || 'mixed'}
        onChange={() => onChoose(chosen.length > 0 ? [] : shown.slice(0, MAX_CHOSEN))}
      />
      {children}
    </Row>
  );
}
