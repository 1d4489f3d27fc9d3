import { makeStyles, Skeleton, SkeletonItem, tokens } from '@fluentui/react-components';
import { useMemo, type ReactElement } from 'react';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { counted, formatCount } from '#shared-types/values/words.ts';
import { useToday } from '../../data/use-settings.ts';
import { useTable } from '../../data/use-table.ts';
import { Panel } from '../../ui/page.tsx';
import { useIsAtMost } from '../../ui/screen-size.ts';
import { Quiet } from '../../ui/text.tsx';
import { packedPerWeek, type PackedWeek } from './packed-per-week.ts';

const HEIGHT = 200;
const BASELINE = 176;
const TALLEST_BAR = 152;
const BAR_SHARE = 0.62;

const useStyles = makeStyles({
  chart: {
    display: 'block',
    overflow: 'visible',
    fontSize: '12px',
    fontVariantNumeric: 'tabular-nums',
    textAnchor: 'middle',
  },
  value: { fill: tokens.colorNeutralForeground1, fontSize: '13px', fontWeight: tokens.fontWeightSemibold },
  label: { fill: tokens.colorNeutralForeground3 },
  bar: { fill: tokens.colorBrandBackground },
  unfinished: { fill: tokens.colorBrandBackground2, stroke: tokens.colorBrandBackground },
  axis: { stroke: tokens.colorNeutralStroke1 },
});

export function PackingChart(): ReactElement {
  const allocations = useTable('allocations');
  const today = useToday();
  const weekCount = useIsAtMost('phone') ? 6 : 12;
  const weeks = useMemo(
    () => allocations && packedPerWeek(allocations.rows, today, weekCount),
    [allocations, today, weekCount],
  );
  const total = weeks?.reduce((sum, { vials }) => sum + vials, 0) ?? 0;
  const span = `the last ${weekCount} weeks`;

  return (
    <Panel
      title="Vials packed per week"
      actions={total > 0 && <Quiet>{`${counted(total, 'vial')} in ${span}`}</Quiet>}
    >
      {!weeks ? (
        <Skeleton aria-label="Loading the chart">
          <SkeletonItem style={{ height: HEIGHT }} />
        </Skeleton>
      ) : total === 0 ? (
        <Quiet>No vials were packed in {span}.</Quiet>
      ) : (
        <div>
          <Bars weeks={weeks} />
          <Figures weeks={weeks} />
        </div>
      )}
    </Panel>
  );
}

/** Widths are percentages, so the bars follow the screen and the text keeps its size. */
function Bars({ weeks }: { weeks: PackedWeek[] }): ReactElement {
  const styles = useStyles();
  const most = Math.max(...weeks.map(({ vials }) => vials));
  const across = (slots: number): string => `${(100 * slots) / weeks.length}%`;
  return (
    <svg
      role="img"
      aria-label="Bar chart. Its figures follow as a table."
      width="100%"
      height={HEIGHT}
      className={styles.chart}
    >
      {weeks.map(({ monday, vials }, index) => {
        const height = Math.ceil((TALLEST_BAR * vials) / most);
        const isThisWeek = index === weeks.length - 1;
        return (
          <g key={monday}>
            <rect
              x={across(index + (1 - BAR_SHARE) / 2)}
              y={BASELINE - height}
              width={across(BAR_SHARE)}
              height={height}
              rx={3}
              className={isThisWeek ? styles.unfinished : styles.bar}
            />
            <text x={across(index + 0.5)} y={BASELINE - height - 7} className={styles.value}>
              {formatCount(vials)}
            </text>
            <text x={across(index + 0.5)} y={HEIGHT - 5} className={styles.label}>
              {isThisWeek ? 'This week' : formatDate(monday).slice(0, 5)}
            </text>
          </g>
        );
      })}
      <line x1="0" x2="100%" y1={BASELINE + 0.5} y2={BASELINE + 0.5} className={styles.axis} />
    </svg>
  );
}

function Figures({ weeks }: { weeks: PackedWeek[] }): ReactElement {
  return (
    <div className="visually-hidden">
      <table aria-label="Vials packed per week">
        <thead>
          <tr>
            <th scope="col">Week starting</th>
            <th scope="col">Vials</th>
          </tr>
        </thead>
        <tbody>
          {weeks.map(({ monday, vials }) => (
            <tr key={monday}>
              <th scope="row">{formatDate(monday)}</th>
              <td>{vials}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
