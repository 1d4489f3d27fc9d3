import type { ReactElement } from 'react';
import {
  MIN_PASSWORD_LENGTH,
  newStaffRequest,
  staffReply,
  type ListedPerson,
} from '#shared-types/access/access.ts';
import { ROLES, type Role } from '#shared-types/access/person.ts';
import { capitalised } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { SelectField, TextField } from '../../ui/forms/fields.tsx';
import { FormDialog } from '../../ui/forms/form-dialog.tsx';
import { asText, readForm, required } from '../../ui/forms/read-form.ts';
import { useForm } from '../../ui/forms/use-form.ts';
import { Quiet } from '../../ui/text.tsx';
import type { StaffChange } from './staff-changes.ts';

interface DialogProps {
  onSaved(): void;
  onClose(): void;
}

const PASSWORD_FIELD = {
  required: true,
  hint: `At least ${MIN_PASSWORD_LENGTH} characters`,
  type: 'password',
  autoComplete: 'new-password',
} as const;

export function AddPersonDialog(props: DialogProps): ReactElement {
  const { link } = useTablet();
  const form = useForm({ name: '', role: 'packer' as Role, password: '' });

  async function save(): Promise<void> {
    const json = readForm(form.values, newStaffRequest.shape, {
      name: required(asText),
      role: asText,
      password: required(asText),
    });
    await link.call('/api/staff', staffReply, { json });
  }

  return (
    <FormDialog
      title="Add a person"
      size="small"
      submitLabel="Add Person"
      pendingLabel="Adding..."
      success="Person added"
      failure="Failed to add the person"
      form={form}
      save={save}
      {...props}
    >
      <TextField
        label="Name"
        required
        hint="They sign in with it, and history shows it. It cannot be changed"
        autoComplete="off"
        {...form.bind('name')}
      />
      <SelectField label="Role" options={ROLES} labelOf={capitalised} {...form.bind('role')} />
      <TextField label="Password" {...PASSWORD_FIELD} {...form.bind('password')} />
      {form.values.role === 'packer' && (
        <Quiet>Whoever knows the shop's password is an owner. If your packers know it, change it.</Quiet>
      )}
    </FormDialog>
  );
}

export function StaffChangeDialog({
  person,
  change: { label, effect, request },
  ...props
}: DialogProps & { person: ListedPerson; change: StaffChange }): ReactElement {
  const { link } = useTablet();
  const form = useForm({ password: '' });
  const asksPassword = 'password' in request;

  async function save(): Promise<void> {
    const json = asksPassword
      ? readForm(form.values, newStaffRequest.shape, { password: required(asText) })
      : request;
    await link.call(`/api/staff/${person.id}`, staffReply, { method: 'PUT', json });
  }

  return (
    <FormDialog
      title={`${label}: ${person.name}`}
      size="small"
      isDestructive={request.disabled}
      submitLabel={label}
      pendingLabel="Saving..."
      success="Saved"
      failure="Failed to save the change"
      form={form}
      save={save}
      {...props}
    >
      <span>{effect}</span>
      {asksPassword && <TextField label="New password" {...PASSWORD_FIELD} {...form.bind('password')} />}
    </FormDialog>
  );
}
