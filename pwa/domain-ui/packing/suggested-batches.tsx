import { Button, Dropdown, makeStyles, Option } from '@fluentui/react-components';
import { useRef, type ReactElement } from 'react';
import { nameOf, type LineProgress } from '#shared-types/packing/order-progress.ts';
import { totalsAfter } from '#shared-types/packing/packing-totals.ts';
import type { Suggestion } from '#shared-types/packing/suggest-batches.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Row } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Code, Quiet } from '../../ui/text.tsx';
import { useShelf } from './shelf.ts';
import { VialsToTake } from './vials-to-take.tsx';

const useStyles = makeStyles({
  advice: { flex: '100 1 300px', columnGap: '16px', rowGap: '4px' },
  controls: { display: 'flex', flex: '1 1 auto', gap: '8px' },
  dropdown: { flexGrow: 1, minWidth: '170px', minHeight: '44px' },
  list: { maxWidth: 'calc(100vw - 24px)' },
});

interface SuggestedBatchesProps {
  orderId: string;
  progress: LineProgress;
  suggestion: Suggestion<BatchEntry>;
  onCustom(): void;
}

/** What to take off the shelf for a line. Choosing a batch fills the line as far as that batch can. */
export function SuggestedBatches({
  orderId,
  progress,
  suggestion,
  onCustom,
}: SuggestedBatchesProps): ReactElement {
  const styles = useStyles();
  const { packer } = useShelf();
  const { options, picks, shortBy } = suggestion;
  const lineId = progress.line.id;
  const name = progress.isInBundle ? nameOf(progress) : progress.line.name;
  const chosen = useRef<BatchEntry>(undefined);
  const assign = useSubmit({
    save: (force) =>
      packer.change(
        orderId,
        (now) => {
          const missing = now.lines.find(({ key }) => key === progress.key)?.missing;
          if (!chosen.current || !missing) return [];
          const { batch, available } = chosen.current;
          return totalsAfter(now, [{ batchId: batch.id, lineId, vials: Math.min(missing, available) }]);
        },
        force,
      ),
    failure: 'Failed to assign batch',
  });

  return (
    <>
      <Row>
        <Row className={styles.advice}>
          {picks.map(({ entry, vials }) => (
            <VialsToTake key={entry.batch.id} {...{ entry, vials }} />
          ))}
          {shortBy > 0 && <Tag tone="bad">{`Short by ${shortBy}`}</Tag>}
          {options.length === 0 && <Quiet>No batch to suggest</Quiet>}
        </Row>
        <div className={styles.controls}>
          {options.length > 0 && (
            <Dropdown
              aria-label={`Select a batch for ${name}`}
              placeholder="Select a batch"
              className={styles.dropdown}
              listbox={{ className: styles.list }}
              positioning={{ position: 'below', align: 'end', matchTargetSize: undefined }}
              value=""
              selectedOptions={[]}
              onOptionSelect={(event, { optionValue }) => {
                // Fluent also selects on Tab, which is no decision to pack.
                if ('key' in event && event.key === 'Tab') return;
                chosen.current = options.find(({ batch }) => batch.id === optionValue);
                assign.submit();
              }}
            >
              {options.map(({ batch, product, available, verdict, isExpiringSoon }) => (
                <Option key={batch.id} value={batch.id} text={batch.batchCode} checkIcon={null}>
                  <span>
                    <Code>{batch.batchCode}</Code> - {product} ({available} available)
                    <br />
                    <Quiet>
                      Expires {formatDate(batch.expiryDate)}
                      {isExpiringSoon && ' · soon'}
                      {verdict === 'unreleased' && ' · not yet released'}
                    </Quiet>
                  </span>
                </Option>
              ))}
            </Dropdown>
          )}
          <Button onClick={onCustom}>Custom</Button>
        </div>
      </Row>
      <SubmitOutcome state={assign} />
    </>
  );
}
