import { Button, makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { Catalogue } from '../../data/catalogue.ts';
import { Panel } from '../../ui/page.tsx';
import { RowLink } from '../../ui/row-link.tsx';
import { Tag, type Tone } from '../../ui/tag.tsx';
import { Code } from '../../ui/text.tsx';
import type { Pile, Sheet } from './use-pile.ts';

const STATES: Record<Sheet['state'], [words: string, tone: Tone]> = {
  waiting: ['Waiting', 'neutral'],
  added: ['Added', 'good'],
  skipped: ['Skipped', 'caution'],
  refused: ['Not accepted', 'bad'],
};

const useStyles = makeStyles({
  list: { margin: 0, padding: 0, listStyle: 'none' },
  sheet: {
    display: 'flex',
    flexWrap: 'wrap',
    alignItems: 'center',
    gap: '4px 12px',
    minHeight: '48px',
    padding: '2px 0',
    overflowWrap: 'anywhere',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
  },
  name: { flex: '1 1 160px' },
});

export function PileList({
  pile,
  sheets,
  catalogue,
}: {
  pile: Pile;
  sheets: Sheet[];
  catalogue: Catalogue | undefined;
}): ReactElement {
  const styles = useStyles();
  return (
    <Panel title="Files">
      <ul className={styles.list}>
        {sheets.map((sheet) => {
          const [words, tone] = STATES[sheet.state];
          const entry = catalogue?.byId.get(sheet.batchId ?? '');
          return (
            <li key={sheet.key} className={styles.sheet}>
              <span className={styles.name}>{sheet.name}</span>
              {sheet.state === 'skipped' && (
                <Button onClick={() => pile.takeUp(sheet)}>Take it up again</Button>
              )}
              {entry && (
                <RowLink to={`/batches/${entry.batch.id}`}>
                  <Code>{entry.batch.batchCode}</Code>
                </RowLink>
              )}
              {entry?.verdict === 'failed_test' && <Tag tone="bad">Failed test</Tag>}
              <Tag tone={tone}>{words}</Tag>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
