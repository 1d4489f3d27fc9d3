import { Button, makeStyles, Spinner, tokens } from '@fluentui/react-components';
import { useCallback, useState, type ReactElement } from 'react';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import type { Movement } from '#shared-types/inventory/inventory-item.ts';
import { dateIn, formatDate } from '#shared-types/values/calendar-date.ts';
import { formatCount } from '#shared-types/values/words.ts';
import { useLookup } from '../data/use-lookup.ts';
import { useSettings } from '../data/use-settings.ts';
import { PHONE } from '../ui/screen-size.ts';
import { Tag } from '../ui/tag.tsx';
import { Quiet } from '../ui/text.tsx';
import { REASON_LABELS } from './reason-labels.ts';
import { RecentOnly, useRecentOnly } from './recent-only.tsx';

const PAGE_ROWS = 100;
const HEADERS = ['Date', 'Type', 'Quantity', 'Stock', 'Reason', 'Notes'];

const useStyles = makeStyles({
  table: {
    width: '100%',
    borderCollapse: 'collapse',
    fontVariantNumeric: 'tabular-nums',
    '& :is(th, td)': { padding: '10px 8px', textAlign: 'start', whiteSpace: 'nowrap' },
    '& :is(th, td):is(:nth-child(3), :nth-child(4))': { textAlign: 'end' },
    '& th': {
      fontSize: '13px',
      fontWeight: tokens.fontWeightSemibold,
      color: tokens.colorNeutralForeground3,
    },
    '& td:last-child': { whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' },
    '& tbody tr': { borderTop: `1px solid ${tokens.colorNeutralStroke2}` },
    [PHONE]: {
      '& tr': {
        display: 'grid',
        gridTemplateColumns: '80px 52px 1fr 112px',
        fontSize: '13px',
        alignItems: 'center',
        padding: '6px 0',
      },
      '& tr > :is(th, td)': { padding: '2px 0' },
      '& tr > :nth-child(5)': { gridColumn: '1 / 3', alignSelf: 'start' },
      '& tr > :nth-child(6)': { gridColumn: '3 / 5', textAlign: 'end' },
    },
  },
});

/** Every change to one inventory item's stock, the latest first. */
export function MovementList({ itemId }: { itemId: string }): ReactElement {
  const styles = useStyles();
  const { timeZone } = useSettings();
  const recentOnly = useRecentOnly('movements');
  const [limit, setLimit] = useState(PAGE_ROWS);
  const movements = useLookup(
    useCallback(
      async (rows: RowSource) =>
        (await rows.findBy('movements', 'itemId', itemId)).toSorted((a, b) => b.sequence - a.sequence),
      [itemId],
    ),
  );

  if (!movements) return <Spinner label="Loading movements" />;
  if (movements.length === 0) return <Quiet>{recentOnly ?? 'No movements recorded yet.'}</Quiet>;
  return (
    <>
      <RecentOnly kind="movements" />
      <table aria-label="Movements" className={styles.table}>
        <thead>
          <tr>
            {HEADERS.map((header) => (
              <th key={header} scope="col">
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {movements.slice(0, limit).map((movement) => (
            <MovementRow key={movement.id} movement={movement} timeZone={timeZone} />
          ))}
        </tbody>
      </table>
      {movements.length > limit && (
        <Button onClick={() => setLimit(limit + PAGE_ROWS)}>
          Show older ({formatCount(movements.length - limit)} more)
        </Button>
      )}
    </>
  );
}

function MovementRow({ movement, timeZone }: { movement: Movement; timeZone: string }): ReactElement {
  const { delta, previousStock } = movement;
  return (
    <tr>
      <td>{formatDate(dateIn(timeZone, movement.createdAt))}</td>
      <td>{delta > 0 ? <Tag tone="good">IN</Tag> : <Tag>OUT</Tag>}</td>
      <td>
        <strong>{delta.toLocaleString('en-US', { signDisplay: 'always' })}</strong>
      </td>
      <td>
        {formatCount(previousStock)} → {formatCount(previousStock + delta)}
      </td>
      <td>{REASON_LABELS[movement.reason]}</td>
      <td>
        <Quiet>{movement.notes}</Quiet>
        {movement.madeBy && (
          <div>
            <Quiet>By {movement.madeBy}</Quiet>
          </div>
        )}
      </td>
    </tr>
  );
}
