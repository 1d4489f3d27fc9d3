import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { revokeReply, type ListedDevice } from '#shared-types/access/access.ts';
import { useTablet } from '../../data/tablet-context.ts';
import type { ServerReply } from '../../data/use-server-reply.ts';
import { Moment } from '../../domain-ui/moment.tsx';
import { ServerProblem } from '../../domain-ui/server-problem.tsx';
import { DataTable, type Column } from '../../ui/data-table.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Quiet } from '../../ui/text.tsx';

const STATUS_TAGS: Record<ListedDevice['status'], ReactElement> = {
  'signed-in': <Tag tone="good">Signed in</Tag>,
  'signed-out': <Tag>Signed out</Tag>,
  revoked: <Tag tone="bad">Revoked</Tag>,
};

export function DevicesPanel({ devices }: { devices: ServerReply<ListedDevice[]> }): ReactElement {
  const { link } = useTablet();
  const [revoking, setRevoking] = useState<ListedDevice>();
  const columns: Column<ListedDevice>[] = [
    { header: 'Device', cell: ({ name }) => <strong>{name}</strong> },
    { header: 'Status', width: 130, foldsAt: 'phone', cell: ({ status }) => STATUS_TAGS[status] },
    {
      header: 'Last sync',
      width: 200,
      foldsAt: 'phone',
      cell: ({ lastSyncAt }) => (lastSyncAt ? <Moment at={lastSyncAt} /> : <Quiet>Never</Quiet>),
    },
    {
      header: 'Actions',
      isHeaderHidden: true,
      width: 120,
      align: 'end',
      cell: (device) =>
        device.isThisDevice ? (
          <Quiet>This device</Quiet>
        ) : (
          device.status !== 'revoked' && (
            <Button aria-label={`Revoke ${device.name}`} onClick={() => setRevoking(device)}>
              Revoke
            </Button>
          )
        ),
    },
  ];

  return (
    <Panel title="Devices">
      {devices.problem ? (
        <ServerProblem reply={devices} />
      ) : (
        <DataTable
          label="Devices"
          columns={columns}
          items={devices.value}
          keyOf={({ id }) => id}
          empty={null}
        />
      )}
      {revoking && (
        <FormDialog
          title={`Revoke ${revoking.name}?`}
          size="small"
          isDestructive
          submitLabel="Revoke"
          pendingLabel="Revoking..."
          success="Device revoked"
          failure="Failed to revoke the device"
          save={() => link.call(`/api/devices/${revoking.id}/revoke`, revokeReply, { method: 'POST' })}
          onSaved={devices.reload}
          onClose={() => setRevoking(undefined)}
        >
          <span>
            It can no longer sync. When it next reaches the server it drops the shop's data, and keeps only
            its unsent work.
          </span>
          <Notice>
            Anyone who knows a password can sign in on it again. If it was lost or stolen, change the password
            that was used on it too.
          </Notice>
        </FormDialog>
      )}
    </Panel>
  );
}
