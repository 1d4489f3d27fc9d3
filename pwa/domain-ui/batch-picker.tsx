import { Combobox, makeStyles, Option } from '@fluentui/react-components';
import {
  useEffect,
  useEffectEvent,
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
import { FIELD_SCAN } from '../scanner/scans.ts';
import { LabelledField, type Labelled } from '../ui/forms/fields.tsx';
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

interface BatchPickerProps extends Labelled {
  catalogue: Catalogue | undefined;
  /** The chosen batch. A picker that adds to a list has none. */
  selected?: BatchEntry;
  error?: string;
  inputRef?: Ref<HTMLInputElement>;
  /** Takes what its camera reads. Otherwise the picker does. */
  onScan?(text: string): void;
  /** Undefined when the person types over their choice. `hasLeft` if they have already moved to another field. */
  onPick(entry: BatchEntry | undefined, hasLeft?: boolean): void;
}

/** Finds a batch by any part of its code or product. Enter takes a whole code, a scanned label, or the one match of a search by hand. */
export function BatchPicker({
  catalogue,
  selected,
  error,
  inputRef,
  onScan,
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
  const typedOver = useRef<BatchEntry>(undefined);
  /** A pick that moves focus must not pick again as the box loses it. */
  const isPicking = useRef(false);
  /** A code that was entered before the batches had loaded. */
  const earlyEntry = useRef<{ text: string; source: Source }>(undefined);

  const matches = useMemo(
    () => (isOpen && catalogue ? catalogue.search(typed) : []),
    [catalogue, typed, isOpen],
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
    return another ? undefined : entry;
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
    const found = source === 'scan' ? [] : catalogue.search(text);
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
  const row = useRef<HTMLDivElement>(null);
  const onFieldScan = useEffectEvent((event: Event) => {
    event.preventDefault();
    takeScan((event as CustomEvent<string>).detail);
  });
  useEffect(() => row.current?.addEventListener(FIELD_SCAN, (event) => onFieldScan(event)), []);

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
      <div ref={row} className={styles.row}>
        <Combobox
          freeform
          ref={inputRef}
          className={styles.box}
          listbox={{ className: styles.list }}
          placeholder="Search or scan a batch"
          autoComplete="off"
          open={isOpen}
          onOpenChange={(_, { open }) => setOpen(open)}
          value={selected && typed === '' ? labelOf(selected) : typed}
          selectedOptions={selected ? [selected.batch.id] : []}
          onFocus={({ target }) => target.select()}
          onBlur={() => {
            const entry = isPicking.current ? undefined : typedInFull();
            if (entry) pick(entry, true);
          }}
          onKeyDownCapture={onKeyDownCapture}
          onChange={({ target }) => {
            if (selected) typedOver.current = selected;
            // A scan's keys are taken out again, and the choice that they replaced comes back.
            if (typedOver.current && target.value === labelOf(typedOver.current))
              return pick(typedOver.current);
            hasBrowsed.current = false;
            typing.current = typingAfter(typing.current, target.value, lastKeyAt.current);
            setTyped(target.value);
            setOpen(target.value !== '');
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
        <ScanButton onScan={onScan ?? takeScan} />
      </div>
    </LabelledField>
  );
}

function labelOf({ batch, product }: BatchEntry): string {
  return `${batch.batchCode} - ${product}`;
}
