import { makeStyles, mergeClasses, Skeleton, SkeletonItem, tokens } from '@fluentui/react-components';
import { ArrowDownRegular, ArrowSortRegular, ArrowUpRegular } from '@fluentui/react-icons';
import type { ReactElement, ReactNode } from 'react';
import { Surface } from './page.tsx';
import { useIsAtMost, type ScreenSize } from './screen-size.ts';
import { useVisibleRows } from './use-visible-rows.ts';

interface Sort {
  direction: 'ascending' | 'descending' | undefined;
  toggle(): void;
}

export interface Column<Item> {
  header: string;
  cell(item: Item): ReactNode;
  /** In pixels. Columns without one share what is left. */
  width?: number;
  /** For figures and buttons. A figure is never broken: its column grows to hold it. */
  align?: 'end';
  isHeaderHidden?: boolean;
  isLeftOut?: boolean;
  /** At this size and below, the column becomes part of the row's second line. */
  foldsAt?: ScreenSize;
  sort?: Sort;
}

interface DataTableProps<Item> {
  label: string;
  columns: Column<Item>[];
  /** Undefined while they load. Only those in view are drawn. */
  items: readonly Item[] | undefined;
  keyOf(item: Item): string;
  empty: ReactNode;
  /** What an expanded row shows beneath itself. */
  detail?(item: Item): ReactNode;
}

const SKELETON_ROWS = 5;
const ROW_HEIGHT = 57;
/** In pixels: the mean width of a figure's characters in a wide font, and a cell's padding. */
const [FIGURE_CHARACTER, CELL_PADDING] = [8.6, 16];

const useStyles = makeStyles({
  table: { width: '100%', borderCollapse: 'collapse', tableLayout: 'fixed' },
  cell: {
    paddingTop: '6px',
    paddingBottom: '6px',
    paddingLeft: '8px',
    paddingRight: '8px',
    textAlign: 'start',
    overflowWrap: 'anywhere',
    '&:first-child': { paddingLeft: '16px' },
  },
  header: {
    height: '48px',
    paddingTop: 0,
    paddingBottom: 0,
    color: tokens.colorNeutralForeground3,
    fontSize: '13px',
    fontWeight: tokens.fontWeightSemibold,
    overflowWrap: 'normal',
  },
  sort: {
    padding: 0,
    border: 'none',
    background: 'none',
    color: 'inherit',
    font: 'inherit',
    display: 'inline-flex',
    alignItems: 'center',
    gap: '4px',
    minHeight: '44px',
    cursor: 'pointer',
    ':focus-visible': { outline: '2px solid' },
  },
  item: { borderTop: `1px solid ${tokens.colorNeutralStroke2}` },
  row: { height: `${ROW_HEIGHT}px` },
  end: { textAlign: 'end', fontVariantNumeric: 'tabular-nums', overflowWrap: 'normal' },
  secondLine: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: '4px 16px',
    paddingBottom: '6px',
    fontSize: '13px',
  },
  folded: { display: 'inline-flex', alignItems: 'center', gap: '6px', minWidth: 0, maxWidth: '100%' },
  foldedLabel: { color: tokens.colorNeutralForeground3, whiteSpace: 'nowrap' },
  detail: { padding: '16px', background: tokens.colorNeutralBackground2 },
  skeleton: { display: 'grid', gap: '24px', padding: '24px 16px' },
});

export function DataTable<Item>({
  label,
  columns,
  items,
  keyOf,
  empty,
  detail,
}: DataTableProps<Item>): ReactElement {
  const styles = useStyles();
  const isAtMost = { portrait: useIsAtMost('portrait'), phone: useIsAtMost('phone') };
  const present = columns.filter(({ isLeftOut }) => !isLeftOut);
  const folded = present.filter(({ foldsAt }) => foldsAt && isAtMost[foldsAt]);
  const shown = present.filter((column) => !folded.includes(column));
  const { listRef, visible, before, after, measure } = useVisibleRows<Item, HTMLTableElement>(
    items ?? [],
    keyOf,
    ROW_HEIGHT + (folded.length > 0 ? 36 : 0),
  );

  if (!items) {
    return (
      <Surface>
        <Skeleton aria-label={`Loading ${label}`} className={styles.skeleton}>
          {Array.from({ length: SKELETON_ROWS }, (_, index) => (
            <SkeletonItem key={index} size={32} />
          ))}
        </Skeleton>
      </Surface>
    );
  }
  if (items.length === 0) return <Surface>{empty}</Surface>;
  const widths = shown.map((column) => widthOf(column, visible));

  return (
    <Surface>
      <table ref={listRef} aria-label={label} className={styles.table}>
        <thead>
          <tr>
            {shown.map(({ header, align, isHeaderHidden, sort }, place) => (
              <th
                key={header}
                scope="col"
                style={{ width: widths[place] }}
                aria-sort={sort?.direction}
                className={mergeClasses(styles.cell, styles.header, align && styles.end)}
              >
                {sort ? (
                  <SortButton header={header} sort={sort} />
                ) : (
                  <span className={isHeaderHidden ? 'visually-hidden' : undefined}>{header}</span>
                )}
              </th>
            ))}
          </tr>
          {folded.some(({ sort }) => sort) && (
            <tr>
              <td colSpan={shown.length} className={mergeClasses(styles.cell, styles.header)}>
                <div className={styles.secondLine}>
                  {folded.map(
                    ({ header, sort }) => sort && <SortButton key={header} header={header} sort={sort} />,
                  )}
                </div>
              </td>
            </tr>
          )}
        </thead>
        <Spacer height={before} />
        {visible.map(({ item, key, index }) => {
          const expanded = detail?.(item);
          return (
            <tbody key={key} ref={measure} data-index={index} className={styles.item}>
              <tr className={styles.row}>
                {shown.map(({ header, align, cell }) => (
                  <td key={header} className={mergeClasses(styles.cell, align && styles.end)}>
                    {cell(item)}
                  </td>
                ))}
              </tr>
              {folded.length > 0 && (
                <tr>
                  <td colSpan={shown.length} className={styles.cell} style={{ paddingTop: 0 }}>
                    <div className={styles.secondLine}>
                      {folded.map(({ header, cell }) => (
                        <div key={header} className={styles.folded}>
                          <span className={styles.foldedLabel}>{header}</span>
                          {cell(item)}
                        </div>
                      ))}
                    </div>
                  </td>
                </tr>
              )}
              {expanded && (
                <tr>
                  <td colSpan={shown.length} className={styles.detail}>
                    {expanded}
                  </td>
                </tr>
              )}
            </tbody>
          );
        })}
        <Spacer height={after} />
      </table>
    </Surface>
  );
}

function widthOf<Item>({ width, align, cell }: Column<Item>, rows: { item: Item }[]): number | undefined {
  if (width === undefined || !align) return width;
  const figures = rows.map(({ item }) => cell(item)).filter((content) => typeof content === 'string');
  return Math.max(width, ...figures.map(({ length }) => Math.ceil(length * FIGURE_CHARACTER) + CELL_PADDING));
}

function SortButton({ header, sort: { direction, toggle } }: { header: string; sort: Sort }): ReactElement {
  return (
    <button type="button" className={useStyles().sort} onClick={toggle}>
      {header}
      {!direction ? (
        <ArrowSortRegular />
      ) : direction === 'ascending' ? (
        <ArrowUpRegular />
      ) : (
        <ArrowDownRegular />
      )}
    </button>
  );
}

function Spacer({ height }: { height: number }): ReactNode {
  return (
    height > 0 && (
      <tbody aria-hidden="true">
        <tr style={{ height }} />
      </tbody>
    )
  );
}
