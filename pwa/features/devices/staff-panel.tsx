import { Button, MenuItem } from '@fluentui/react-components';
import { PersonAddRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { staffList, type ListedPerson } from '#shared-types/access/access.ts';
import { capitalised } from '#shared-types/values/words.ts';
import { useLocalState } from '../../data/tablet-context.ts';
import { useServerReply } from '../../data/use-server-reply.ts';
import { ServerProblem } from '../../domain-ui/server-problem.tsx';
import { MoreMenu } from '../../ui/actions.tsx';
import { DataTable, type Column } from '../../ui/data-table.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel, Row } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Quiet } from '../../ui/text.tsx';
import { changesFor, type StaffChange } from './staff-changes.ts';
import { AddPersonDialog, StaffChangeDialog } from './staff-dialogs.tsx';

export function StaffPanel({ onChanged }: { onChanged(): void }): ReactElement {
  const staff = useServerReply('/api/staff', staffList);
  const ownId = useLocalState().meta.person?.id;
  const [open, setOpen] = useState<'add' | { person: ListedPerson; change: StaffChange }>();
  const dialog = {
    onClose: () => setOpen(undefined),
    onSaved() {
      staff.reload();
      onChanged();
    },
  };
  const columns: Column<ListedPerson>[] = [
    {
      header: 'Person',
      cell: ({ id, name }) => (
        <span>
          <strong>{name}</strong> {id === ownId && <Quiet>(you)</Quiet>}
        </span>
      ),
    },
    { header: 'Role', width: 110, foldsAt: 'phone', cell: ({ role }) => capitalised(role) },
    { header: 'Status', width: 130, foldsAt: 'phone', cell: (person) => <Status person={person} /> },
    {
      header: 'Actions',
      isHeaderHidden: true,
      width: 72,
      align: 'end',
      cell: (person) => (
        <MoreMenu label={`Change ${person.name}`}>
          {changesFor(person, person.id === ownId).map((change) => (
            <MenuItem key={change.label} onClick={() => setOpen({ person, change })}>
              {change.label}
            </MenuItem>
          ))}
        </MoreMenu>
      ),
    },
  ];

  return (
    <Panel title="Staff">
      <span>
        An owner does everything. A packer packs, takes returns and counts stock, and never sees a price, a
        supplier or a customer's email.
      </span>
      {staff.problem && <ServerProblem reply={staff} />}
      {staff.value?.some(({ isHeld }) => isHeld) && (
        <Notice intent="warning">
          Since the restore, staff can sign in once a tablet has handed back its work. To let someone in
          sooner, choose “Let in” beside them.
        </Notice>
      )}
      {staff.value && staff.value.length > 0 && (
        <DataTable label="Staff" columns={columns} items={staff.value} keyOf={({ id }) => id} empty={null} />
      )}
      <Row>
        <Button icon={<PersonAddRegular />} disabled={!staff.value} onClick={() => setOpen('add')}>
          Add Person
        </Button>
      </Row>
      {open === 'add' ? <AddPersonDialog {...dialog} /> : open && <StaffChangeDialog {...open} {...dialog} />}
    </Panel>
  );
}

function Status({ person: { disabled, isHeld } }: { person: ListedPerson }): ReactElement {
  if (disabled) return <Tag tone="bad">Disabled</Tag>;
  return isHeld ? <Tag tone="caution">Waiting</Tag> : <Tag tone="good">Active</Tag>;
}
