import { makeStyles, tokens } from '@fluentui/react-components';
import { useCallback, useState, type ReactElement, type ReactNode } from 'react';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { useLookup } from '../../data/use-lookup.ts';
import { Quiet } from '../../ui/text.tsx';
import { enteredLines, type EnteredLine } from './entered-lines.ts';

const useStyles = makeStyles({
  list: {
    margin: 0,
    padding: '0 0 0 12px',
    listStyle: 'none',
    whiteSpace: 'pre-wrap',
    borderLeft: `2px solid ${tokens.colorNeutralStroke2}`,
  },
});

/** What a command held, so that nothing a person typed is out of their reach. */
export function EnteredData({ input }: { input: unknown }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>What was entered</summary>
      {/* As text, so that an equal input is not looked up again. */}
      {isOpen && <Entered json={JSON.stringify(input ?? null)} />}
    </details>
  );
}

function Entered({ json }: { json: string }): ReactNode {
  const lines = useLookup(useCallback((rows: RowSource) => enteredLines(rows, JSON.parse(json)), [json]));
  return lines?.length === 0 ? <Quiet>Nothing was typed.</Quiet> : lines && <Lines lines={lines} />;
}

function Lines({ lines }: { lines: EnteredLine[] }): ReactElement {
  return (
    <ul className={useStyles().list}>
      {lines.map(({ label, value }, index) => (
        <li key={index}>
          <Quiet>{label}:</Quiet> {typeof value === 'string' ? value : <Lines lines={value} />}
        </li>
      ))}
    </ul>
  );
}
