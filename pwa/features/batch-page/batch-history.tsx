import { Button, Link, makeStyles, Spinner, tokens } from '@fluentui/react-components';
import { CloudOffRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { filePath } from '#shared-types/files/file-rules.ts';
import type { HistoryEntry } from '#shared-types/recalls/replies.ts';
import { useSettings } from '../../data/use-settings.ts';
import { useTable } from '../../data/use-table.ts';
import { NEW_TAB } from '../../ui/actions.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Surface } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';
import { describeChange, whenDone, whoDid, type History } from './use-history.ts';

const ENTRIES_AT_A_TIME = 50;

const useStyles = makeStyles({
  list: { margin: 0, padding: 0, listStyleType: 'none' },
  entry: {
    display: 'grid',
    gap: '4px',
    padding: '12px 16px',
    overflowWrap: 'anywhere',
    '&:not(:first-child)': { borderTop: `1px solid ${tokens.colorNeutralStroke2}` },
  },
  heading: { display: 'flex', flexWrap: 'wrap', justifyContent: 'space-between', gap: '0 16px' },
});

export function BatchHistory({
  reply: { lastValue: history, problem },
  hasUnsynced,
}: {
  reply: History;
  hasUnsynced: boolean;
}): ReactElement {
  const styles = useStyles();
  const [shownCount, setShownCount] = useState(ENTRIES_AT_A_TIME);
  if (!history && !problem) return <Spinner label="Loading the history" />;
  if (!history) {
    return (
      <Surface>
        <EmptyState
          icon={<CloudOffRegular />}
          title="History needs a connection"
          hint="It is kept on the server, and appears here once this device has synced."
        />
      </Surface>
    );
  }
  return (
    <>
      {problem && <Notice intent="warning">This history may be out of date. {problem}</Notice>}
      {hasUnsynced && <Notice>Changes made on this device appear here once they have synced.</Notice>}
      <Surface>
        <ol aria-label="History" className={styles.list}>
          {history.slice(0, shownCount).map((entry) => (
            <Entry key={entry.id} entry={entry} />
          ))}
        </ol>
      </Surface>
      {history.length > shownCount && (
        <Button onClick={() => setShownCount(shownCount + ENTRIES_AT_A_TIME)}>Show earlier history</Button>
      )}
    </>
  );
}

function Entry({ entry }: { entry: HistoryEntry }): ReactElement {
  const styles = useStyles();
  const { timeZone } = useSettings();
  return (
    <li className={styles.entry}>
      <div className={styles.heading}>
        <strong>{entry.event}</strong>
        <Quiet>
          {whoDid(entry)} · {whenDone(entry, timeZone)}
        </Quiet>
      </div>
      {entry.changes.map((change) => (
        <div key={change.field}>
          <Quiet>{change.field}:</Quiet> {describeChange(change)}
          {change.oldFile && <OldFile hash={change.oldFile} field={change.field} />}
        </div>
      ))}
    </li>
  );
}

function OldFile({ hash, field }: { hash: string; field: string }): ReactElement {
  const storedFiles = useTable('storedFiles');
  return (
    <>
      {' · '}
      {storedFiles && !storedFiles.get(hash) ? (
        <Quiet>The old one has not reached the server.</Quiet>
      ) : (
        <Link href={filePath(hash)} {...NEW_TAB}>
          Open the old {field}
        </Link>
      )}
    </>
  );
}
