import { Field, Input, makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { wholeNumber } from '#shared-types/values/fields.ts';
import { asWhole } from '#shared-types/values/typed-number.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { optional } from '../../ui/forms/read-form.ts';
import type { Form } from '../../ui/forms/use-form.ts';
import { Code } from '../../ui/text.tsx';

const useStyles = makeStyles({
  batch: {
    padding: '8px 12px',
    border: `1px solid ${tokens.colorNeutralStroke2}`,
    borderRadius: tokens.borderRadiusXLarge,
  },
  line: { display: 'flex', alignItems: 'center', gap: '4px 12px' },
  words: { flexGrow: 1, minWidth: 0, overflowWrap: 'anywhere' },
  count: { flex: '0 0 72px', minWidth: 0, '& input': { textAlign: 'center', fontWeight: 600 } },
});

/** So many vials of the batch whose id is `key`, as typed. */
export interface VialCount {
  key: string;
  vials: string;
}

type CountsForm = Pick<Form<{ counts: VialCount[] }>, 'values' | 'update' | 'errorAt'>;

export function readCount({ key, vials }: VialCount): { batchId: string; vials: number } {
  return { batchId: key, vials: parseOrRefuse(wholeNumber('Vials', 0), optional(asWhole, 0)(vials)) };
}

export function countOf({ values }: CountsForm, batchId: string): number {
  return Number.parseInt(values.counts.find(({ key }) => key === batchId)?.vials ?? '') || 0;
}

/** Drawn at once, so that the next scan counts on from it. */
export function addVial(form: CountsForm, batchId: string): void {
  flushSync(() => setCount(form, batchId, String(countOf(form, batchId) + 1)));
}

function setCount({ values: { counts }, update }: CountsForm, key: string, vials: string): void {
  const index = counts.findIndex((count) => count.key === key);
  update({ counts: index < 0 ? [...counts, { key, vials }] : counts.with(index, { key, vials }) });
}

interface CountedBatchProps {
  form: CountsForm;
  entry: BatchEntry;
  /** What else to know about it. */
  children: ReactNode;
}

/** A batch whose vials are counted by scanning or typing. */
export function CountedBatch({ form, entry, children }: CountedBatchProps): ReactElement {
  const styles = useStyles();
  const { id, batchCode } = entry.batch;
  const error = form.errorAt('counts', id);
  return (
    <div role="group" aria-label={batchCode} className={styles.batch}>
      <div className={styles.line}>
        <div className={styles.words}>
          <b>{entry.product}</b> <Code>{batchCode}</Code>
          <div>{children}</div>
        </div>
        <Input
          aria-label={`Vials of ${batchCode}`}
          aria-invalid={error !== undefined}
          inputMode="numeric"
          autoComplete="off"
          placeholder="0"
          className={styles.count}
          value={form.values.counts.find(({ key }) => key === id)?.vials ?? ''}
          onChange={(_, { value }) => setCount(form, id, value)}
        />
      </div>
      {error && <Field validationMessage={error} />}
    </div>
  );
}
