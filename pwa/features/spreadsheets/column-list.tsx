import { Button, makeStyles, Select, tokens } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { columnsFor, type SheetKind } from '#shared-types/spreadsheets/columns.ts';
import type { ColumnChoices, Reading } from '#shared-types/spreadsheets/import-protocol.ts';
import { PHONE } from '../../ui/screen-size.ts';
import { Quiet } from '../../ui/text.tsx';
import { useListStyles } from './row-list.tsx';

/** A store's export has dozens of columns, of which a few matter. */
const FEW_COLUMNS = 12;

const useStyles = makeStyles({
  column: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) 220px',
    alignItems: 'center',
    gap: '4px 16px',
    padding: '8px 12px',
    overflowWrap: 'anywhere',
    '&:not(:first-child)': { borderTop: `1px solid ${tokens.colorNeutralStroke2}` },
    [PHONE]: { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
  more: { marginTop: '8px' },
});

interface ColumnListProps {
  kind: SheetKind;
  columns: Reading['columns'];
  choices: ColumnChoices;
  onChange(choices: ColumnChoices): void;
}

/** Each column of the file, with the field that it is read as. */
export function ColumnList({ kind, columns, choices, onChange }: ColumnListProps): ReactElement {
  const [styles, listStyles] = [useStyles(), useListStyles()];
  const [showsAll, setShowsAll] = useState(false);
  const mattering = columns.filter(({ number, field, remark }) => field ?? remark ?? number in choices);
  const shown = showsAll || columns.length <= FEW_COLUMNS || mattering.length === 0 ? columns : mattering;

  /** A field is read from one column, so an earlier choice of it gives way. */
  function choose(number: number, field: string | null): void {
    const others = Object.entries(choices).map(([key, each]) => [key, each === field ? null : each] as const);
    onChange({ ...Object.fromEntries(others), [number]: field });
  }

  return (
    <div>
      <h3 className={listStyles.title}>How each column is read</h3>
      <ul aria-label="Columns" className={listStyles.frame}>
        {shown.map(({ number, heading, field, example, remark }) => (
          <li key={number} className={styles.column}>
            <div>
              <strong>
                <bdi>{heading}</bdi>
              </strong>{' '}
              <Quiet>
                <bdi>{example || '(empty)'}</bdi>
              </Quiet>
              {remark && <div>{remark}</div>}
            </div>
            <Select
              aria-label={`Read ${heading} as`}
              value={(number in choices ? choices[number] : field) ?? ''}
              onChange={(_, { value }) => choose(number, value || null)}
            >
              <option value="">Not imported</option>
              {Object.entries(columnsFor(kind)).map(([name, { label }]) => (
                <option key={name} value={name}>
                  {label}
                </option>
              ))}
            </Select>
          </li>
        ))}
      </ul>
      {shown.length < columns.length && (
        <Button className={styles.more} onClick={() => setShowsAll(true)}>
          Show All {columns.length} Columns
        </Button>
      )}
    </div>
  );
}
