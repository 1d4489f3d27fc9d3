import { Button, Link, makeStyles, Spinner, tokens } from '@fluentui/react-components';
import { CloudOffRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { filePath } from '#shared-types/files/file-rules.ts';
import { historyReply, type HistoryEntry } from '#shared-types/recalls/replies.ts';
import { useLocalState } from '../../data/tablet-context.ts';
import { useServerReply } from '../../data/use-server-reply.ts';
import { useSettings } from '../../data/use-settings.ts';
import { useTable } from '../../data/use-table.ts';
import { formatMoment } from '../../domain-ui/moment.tsx';
import { NEW_TAB } from '../../ui/actions.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Surface } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';

const REPEAT_MS = 30_000;
const ENTRIES_AT_A_TIME = 50;
/** A longer gap between doing and arriving means that the work was done offline, which is worth showing. */
const PROMPT_SYNC_MS = 5 * 60_000;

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
  batchId,
  hasUnsynced,
}: {
  batchId: string;
  hasUnsynced: boolean;
}): ReactElement {
  const styles = useStyles();
  const polling = { everyMs: REPEAT_MS, version: useLocalState().meta.revision };
  const { lastValue: history, problem } = useServerReply(
    `/api/batches/${batchId}/history`,
    historyReply,
    polling,
  );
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

function Entry({
  entry: { event, personName, deviceName, madeAt, receivedAt, changes },
}: {
  entry: HistoryEntry;
}): ReactElement {
  const styles = useStyles();
  const { timeZone } = useSettings();
  const arrivedLate = Math.abs(Date.parse(receivedAt) - Date.parse(madeAt)) > PROMPT_SYNC_MS;
  return (
    <li className={styles.entry}>
      <div className={styles.heading}>
        <strong>{event}</strong>
        <Quiet>
          {personName && `${personName}, `}
          {deviceName} · {formatMoment(madeAt, timeZone)}
          {arrivedLate && ` · synced ${formatMoment(receivedAt, timeZone)}`}
        </Quiet>
      </div>
      {changes.map(({ field, from, to, oldFile }) => (
        <div key={field}>
          <Quiet>{field}:</Quiet> {from === null ? to : `${from} → ${to}`}
          {oldFile && <OldFile hash={oldFile} field={field} />}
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
