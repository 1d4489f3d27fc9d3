import { makeStyles } from '@fluentui/react-components';
import { LocationRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { Row } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Code, Quiet } from '../../ui/text.tsx';

const useStyles = makeStyles({
  pick: { display: 'flex', alignItems: 'center', gap: '12px' },
  count: {
    flexShrink: 0,
    minWidth: '56px',
    fontSize: '36px',
    lineHeight: '44px',
    fontWeight: 700,
    fontVariantNumeric: 'tabular-nums',
    textAlign: 'end',
    whiteSpace: 'nowrap',
  },
  times: { fontSize: '18px', fontWeight: 400 },
  pin: { marginRight: '2px', verticalAlign: '-2px' },
  words: { minWidth: 0, columnGap: '12px', rowGap: '0' },
});

interface VialsToTakeProps {
  entry: BatchEntry;
  vials: number;
  /** For a list of several products. */
  withProduct?: boolean;
}

/** How many vials of a batch to take, large enough to read at arm's length, and where they are. */
export function VialsToTake({ entry, vials, withProduct }: VialsToTakeProps): ReactElement {
  const styles = useStyles();
  const { batch, shelf, product, verdict, isExpiringSoon } = entry;
  return (
    <div className={styles.pick}>
      <span className={styles.count}>
        {vials}
        <span className={styles.times}> × </span>
      </span>
      <div>
        <Row className={styles.words}>
          {withProduct && <b>{product}</b>}
          <Code>{batch.batchCode}</Code>
          {verdict === 'unreleased' && <Tag tone="caution">Not yet released</Tag>}
          {isExpiringSoon && <Tag tone="caution">Expires soon</Tag>}
        </Row>
        <Row className={styles.words}>
          {shelf && (
            <b>
              <LocationRegular className={styles.pin} />
              {shelf}
            </b>
          )}
          <Quiet>Expires {formatDate(batch.expiryDate)}</Quiet>
        </Row>
      </div>
    </div>
  );
}
