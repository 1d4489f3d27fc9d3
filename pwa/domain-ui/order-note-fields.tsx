import type { ReactElement } from 'react';
import { FieldRow, NotesField } from '../ui/forms/fields.tsx';
import type { Binding } from '../ui/forms/use-form.ts';

export function OrderNoteFields({
  notes,
  staffNote,
}: Record<'notes' | 'staffNote', Binding<string>>): ReactElement {
  return (
    <FieldRow>
      <NotesField label="Notes" hint="The customer can read this" {...notes} />
      <StaffNoteField {...staffNote} />
    </FieldRow>
  );
}

export function StaffNoteField(binding: Binding<string>): ReactElement {
  return <NotesField label="Staff Note" hint="Only staff see this" {...binding} />;
}
