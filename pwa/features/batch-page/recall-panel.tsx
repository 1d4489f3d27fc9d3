import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { ArrowUndoRegular, EditRegular, MailRegular } from '@fluentui/react-icons';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { Recall } from '#shared-types/recalls/recall.ts';
import type { Recipient } from '#shared-types/recalls/recipients.ts';
import { recallReachReply } from '#shared-types/recalls/replies.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { counted, formatCount } from '#shared-types/values/words.ts';
import { useLocalState } from '../../data/tablet-context.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { useIsOwner } from '../../data/use-person.ts';
import { useServerReply } from '../../data/use-server-reply.ts';
import { useSettings } from '../../data/use-settings.ts';
import { formatMoment } from '../../domain-ui/moment.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel, Row } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Facts, Quiet } from '../../ui/text.tsx';
import { MessageDialog } from './message-dialog.tsx';
import { EditRecallDialog, WithdrawDialog } from './recall-dialogs.tsx';
import type { RecallState } from './use-trace.ts';

const REPEAT_MS = 5000;

const useStyles = makeStyles({
  panel: { borderLeft: `4px solid ${tokens.colorStatusDangerBackground3}` },
  typed: { whiteSpace: 'pre-line', fontWeight: tokens.fontWeightRegular },
  devices: { margin: '4px 0 0', paddingLeft: '20px' },
});

interface RecallPanelProps {
  entry: BatchEntry;
  recall: RecallState;
  recipients: Recipient[] | undefined;
}

export function RecallPanel({
  entry,
  recall: { inForce, isPublic, isEditUnsynced },
  recipients,
}: RecallPanelProps): ReactNode {
  const styles = useStyles();
  const isOwner = useIsOwner();
  const [isDrafting, setDrafting] = useState(false);
  // Fixed when the dialog opens, so that a recall that arrives meanwhile is not withdrawn unread.
  const [withdrawing, setWithdrawing] = useState<Recall[]>();
  const [editing, setEditing] = useState<Recall>();
  const [latest] = inForce;
  const contactedCount = recipients?.filter(({ marks }) => marks.length > 0).length;
  return (
    <>
      {latest && (
        <Panel
          title={`Recalled on ${formatDate(latest.recalledOn)}`}
          className={styles.panel}
          actions={isPublic && <Tag tone="bad">Customers see the recall</Tag>}
        >
          {isPublic ? (
            isOwner && (
              <div className="screen-only">
                <Reach batchId={entry.batch.id} />
              </div>
            )
          ) : (
            <Notice intent="error" title="Not public yet">
              The recall is on this device only. Customers and other tablets will not see it until this device
              syncs.
            </Notice>
          )}
          {isEditUnsynced && (
            <Notice intent="warning">Customers see the earlier wording until this device syncs.</Notice>
          )}
          {inForce.map(({ id, reason, publicNotice }) => (
            <Facts
              key={id}
              facts={{
                'Public notice': <span className={styles.typed}>{publicNotice}</span>,
                ...(isOwner && { 'Reason (staff only)': <span className={styles.typed}>{reason}</span> }),
              }}
            />
          ))}
          {isOwner && (
            <Row>
              <Button appearance="primary" icon={<MailRegular />} onClick={() => setDrafting(true)}>
                Draft message
              </Button>
              <Button icon={<EditRegular />} onClick={() => setEditing(latest)}>
                Edit recall
              </Button>
              <Button icon={<ArrowUndoRegular />} onClick={() => setWithdrawing(inForce)}>
                Withdraw
              </Button>
              {recipients && (
                <Quiet>
                  Contacted: {formatCount(contactedCount ?? 0)} of {counted(recipients.length, 'order')}
                </Quiet>
              )}
            </Row>
          )}
          {isDrafting && recipients && (
            <MessageDialog
              {...{ entry, recipients, isPublic }}
              recall={latest}
              onClose={() => setDrafting(false)}
            />
          )}
        </Panel>
      )}
      {editing && <EditRecallDialog recall={editing} onClose={() => setEditing(undefined)} />}
      {withdrawing && (
        <WithdrawDialog entry={entry} recalls={withdrawing} onClose={() => setWithdrawing(undefined)} />
      )}
    </>
  );
}

/** Which tablets can still pack the batch unwarned. */
function Reach({ batchId }: { batchId: string }): ReactElement {
  const styles = useStyles();
  const { timeZone } = useSettings();
  const { device, revision } = useLocalState().meta;
  const { value: tablets, problem } = useServerReply(
    `/api/batches/${batchId}/recall/reach`,
    recallReachReply,
    { everyMs: REPEAT_MS, version: revision },
  );
  if (problem) return <Notice>Seeing which tablets have received the recall needs a connection.</Notice>;
  if (!tablets) return <Notice>Checking which tablets have received the recall...</Notice>;
  const behind = tablets.filter(({ id, hasReceived }) => !hasReceived && id !== device?.id);
  if (behind.length === 0) return <Notice intent="success">Every tablet has received the recall.</Notice>;
  return (
    <Notice intent="warning" title={`Not yet received by ${counted(behind.length, 'tablet')}.`}>
      Tell whoever packs there. Anything packed meanwhile joins the list of affected customers.
      <ul className={styles.devices}>
        {behind.map(({ id, name, lastSyncAt }) => (
          <li key={id}>
            {name}
            {lastSyncAt && `, last synced ${formatMoment(lastSyncAt, timeZone)}`}
          </li>
        ))}
      </ul>
    </Notice>
  );
}
