import { Combobox, makeStyles, Option } from '@fluentui/react-components';
import {
  useEffect,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactElement,
  type Ref,
} from 'react';
import { BATCH_CODE_NOT_FOUND } from '#shared-types/batches/batch-code.ts';
import { counted } from '#shared-types/values/words.ts';
import type { BatchEntry, Catalogue } from '../data/use-catalogue.ts';
import { isSurelyByHand, typingAfter, type Typing } from '../scanner/hand-typing.ts';
import { ScanButton } from '../scanner/scan-button.tsx';
import { LabelledField, type Labelled } from '../ui/fields.tsx';
import { Code, Quiet } from '../ui/text.tsx';
import { StatusBadge } from './status-badge.tsx';

const MAX_OPTIONS = 40;

const useStyles = makeStyles({
  row: { display: 'grid', gridTemplateColumns: 'minmax(0, 1fr) auto', gap: '8px' },
  box: { minWidth: 0, '& input': { minWidth: 0 } },
  list: { maxHeight: '360px' },
  option: {
    display: 'flex',
    flexGrow: 1,
    alignItems: 'center',
    justifyContent: 'space-between',
    gap: '12px',
  },
  note: { padding: '12px' },
});

/** Where entered text came from. Keys that may be a scanner's or a person's are `unsure`. */
type Source = 'scan' | 'hand' | 'unsure';

export interface BatchScanTarget {
  /** Takes a scan that was caught elsewhere on the page, as if it had been made here. */
  takeScan(text: string): void;
}

interface BatchPickerProps extends Labelled {
  catalogue: Catalogue | undefined;
  /** The chosen batch. A picker that adds to a list has none. */
  selected?: BatchEntry;
  excludedIds?: readonly string[];
  error?: string;
  inputRef?: Ref<HTMLInputElement>;
  scanRef?: Ref<BatchScanTarget>;
  /** Undefined when the person types over their choice. `hasLeft` if they have already moved to another field. */
  onPick(entry: BatchEntry | undefined, hasLeft?: boolean): void;
}

/** Finds a batch by any part of its code or product. Enter takes a whole code, a scanned label, or the one match of a search by hand. */
export function BatchPicker({
  catalogue,
  selected,
  excludedIds,
  error,
  inputRef,
  scanRef,
  onPick,
  ...labelled
}: BatchPickerProps): ReactElement {
  const styles = useStyles();
  const [typed, setTyped] = useState('');
  const [isOpen, setOpen] = useState(false);
  const [problem, setProblem] = useState<string>();
  const hasBrowsed = useRef(false);
  const lastKeyAt = useRef(0);
  const typing = useRef<Typing>(undefined);
  /** A pick that moves focus must not pick again as the box loses it. */
  const isPicking = useRef(false);
  /** A code that was entered before the batches had loaded. */
  const earlyEntry = useRef<{ text: string; source: Source }>(undefined);

  const matches = useMemo(
    () => (isOpen && catalogue ? search(catalogue, typed, excludedIds) : []),
    [catalogue, typed, excludedIds, isOpen],
  );

  function pick(entry: BatchEntry, hasLeft = false): void {
    setTyped('');
    setOpen(false);
    setProblem(undefined);
    hasBrowsed.current = false;
    typing.current = undefined;
    isPicking.current = true;
    onPick(entry, hasLeft);
    isPicking.current = false;
  }

  function typedInFull(): BatchEntry | undefined {
    const [entry, another] = catalogue && typed ? catalogue.carrying(typed) : [];
    return !entry || another || excludedIds?.includes(entry.batch.id) ? undefined : entry;
  }

  /** Fluent would take the first option, which nobody chose. A pick moves focus by itself. */
  function onTab(event: KeyboardEvent): void {
    if (isOpen && hasBrowsed.current) return event.preventDefault();
    event.stopPropagation();
    setOpen(false);
    const entry = event.shiftKey ? undefined : typedInFull();
    if (!entry) return;
    event.preventDefault();
    pick(entry);
  }

  /** A misread scan must not pack a batch that merely resembles it, so only a person picks by a part of a code. */
  async function pickByCode(text: string, source: Source): Promise<void> {
    earlyEntry.current = catalogue ? undefined : { text, source };
    if (!catalogue) return;
    const [entry, another] = await catalogue.resolve(text);
    if (entry && !another) return pick(entry);
    const found = source === 'scan' ? [] : search(catalogue, text, excludedIds);
    if (source === 'hand' && !entry && found[0] && found.length === 1) return pick(found[0]);
    // The earlier choice is not the vial that was just scanned.
    if (selected) onPick(undefined);
    const isSearch = found.length > 0;
    if (source === 'scan') typing.current = undefined;
    setTyped(entry?.batch.batchCode ?? text);
    setOpen(entry !== undefined || isSearch);
    if (entry) setProblem('Two batches share this code. Choose one from the list.');
    else if (!isSearch) setProblem(BATCH_CODE_NOT_FOUND);
  }

  const takeScan = (text: string): void => void pickByCode(text, 'scan');
  useImperativeHandle(scanRef, () => ({ takeScan }));

  useEffect(() => {
    if (catalogue && earlyEntry.current) void pickByCode(earlyEntry.current.text, earlyEntry.current.source);
  });

  function onKeyDownCapture(event: KeyboardEvent): void {
    lastKeyAt.current = event.timeStamp;
    if (event.key.startsWith('Arrow')) hasBrowsed.current = true;
    if (event.key === 'Tab') return onTab(event);
    if (event.key !== 'Enter' || (isOpen && hasBrowsed.current)) return;
    event.preventDefault();
    event.stopPropagation();
    const isByHand = isOpen && typing.current && isSurelyByHand(typing.current, event.timeStamp);
    if (typed.trim() !== '') void pickByCode(typed, isByHand ? 'hand' : 'unsure');
    else if (selected) pick(selected);
  }

  return (
    <LabelledField {...labelled} error={problem ?? error}>
      <div className={styles.row}>
        <Combobox
          freeform
          ref={inputRef}
          className={styles.box}
          listbox={{ className: styles.list }}
          placeholder="Search or scan a batch"
          autoComplete="off"
          open={isOpen}
          onOpenChange={(_, { open }) => setOpen(open)}
          value={selected && typed === '' ? `${selected.batch.batchCode} - ${selected.product}` : typed}
          selectedOptions={selected ? [selected.batch.id] : []}
          onFocus={({ target }) => target.select()}
          onBlur={() => {
            const entry = isPicking.current ? undefined : typedInFull();
            if (entry) pick(entry, true);
          }}
          onKeyDownCapture={onKeyDownCapture}
          onChange={({ target }) => {
            hasBrowsed.current = false;
            typing.current = typingAfter(typing.current, target.value, lastKeyAt.current);
            setTyped(target.value);
            setOpen(true);
            setProblem(undefined);
            if (selected) onPick(undefined);
          }}
          onOptionSelect={(_, { optionValue = '' }) => {
            const entry = catalogue?.byId.get(optionValue);
            if (entry) pick(entry);
          }}
        >
          {matches.slice(0, MAX_OPTIONS).map((entry) => (
            <Option key={entry.batch.id} value={entry.batch.id} text={entry.batch.batchCode}>
              <span className={styles.option}>
                <span>
                  <Code>{entry.batch.batchCode}</Code> - {entry.product}{' '}
                  <Quiet>({entry.available} available)</Quiet>
                </span>
                <StatusBadge entry={entry} />
              </span>
            </Option>
          ))}
          {(matches.length === 0 || matches.length > MAX_OPTIONS) && (
            <Option disabled value="" text="" className={styles.note}>
              {matches.length === 0
                ? 'No batches found'
                : `Type to search ${counted(matches.length - MAX_OPTIONS, 'more batch', 'more batches')}`}
            </Option>
          )}
        </Combobox>
        <ScanButton onScan={takeScan} />
      </div>
    </LabelledField>
  );
}

function search(catalogue: Catalogue, typed: string, excludedIds: readonly string[] = []): BatchEntry[] {
  return catalogue.search(typed).filter(({ batch }) => !excludedIds.includes(batch.id));
}
