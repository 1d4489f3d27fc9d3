import { Input, makeStyles } from '@fluentui/react-components';
import type { KeyboardEvent, ReactElement } from 'react';
import type { StockEntry } from '../use-stock-entries.ts';
import { nameOf, vialsIn } from './counted-item.ts';
import type { CountDraft } from './use-count-draft.ts';

const useStyles = makeStyles({
  field: { width: '88px' },
  // The margin keeps the focused row clear of the header above and the scan bar below.
  input: { width: '100%', textAlign: 'end', scrollMargin: '160px 0' },
});

interface CountFieldProps {
  entry: StockEntry;
  draft: CountDraft;
  label?: string;
}

export function CountField({ entry, draft, label }: CountFieldProps): ReactElement {
  const styles = useStyles();
  const typed = draft.tallies[entry.item.id]?.typed ?? '';
  return (
    <Input
      className={styles.field}
      input={{ className: styles.input }}
      inputMode="numeric"
      enterKeyHint="next"
      autoComplete="off"
      aria-label={label ?? `Count of ${nameOf(entry)}`}
      aria-invalid={typed !== '' && vialsIn(typed) === undefined}
      value={typed}
      onChange={(_, { value }) => draft.type(entry.item, value)}
      onFocus={({ target }) => target.select()}
      onKeyDown={moveOnAtEnter}
    />
  );
}

function moveOnAtEnter({ key, currentTarget }: KeyboardEvent<HTMLInputElement>): void {
  if (key !== 'Enter') return;
  const next = currentTarget.closest('tbody')?.nextElementSibling?.querySelector('input');
  if (!next) return currentTarget.blur();
  next.focus({ preventScroll: true });
  next.scrollIntoView({ block: 'nearest' });
}
