import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { editOf } from '#shared-types/commands/edit.ts';
import { statusLabel } from '#shared-types/packing/packing-status.ts';
import {
  settingsReply,
  suitsPackedOrder,
  tellsStore,
  type SettingsFields,
} from '#shared-types/settings/settings.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { usePublicUrl, useSettings } from '../../data/use-settings.ts';
import { useStoreStatuses } from '../../data/use-store-orders.ts';
import { Moment } from '../../domain-ui/moment.tsx';
import { FieldRow, SelectField } from '../../ui/forms/fields.tsx';
import { FormElement } from '../../ui/forms/form-element.tsx';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { useForm } from '../../ui/forms/use-form.ts';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Notice } from '../../ui/notice.tsx';
import { Panel, Row, Stack } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Quiet } from '../../ui/text.tsx';

const NOTES = { none: 'No note', private: 'A private note', customer: 'A note to the customer' };
type NoteChoice = keyof typeof NOTES;

/** Longer than the server's own checks of the store. */
const TIMEOUT_MS = 65_000;

type Choices = Pick<SettingsFields, 'storeNotes' | 'storeNotesToCustomer' | 'storeStatusWhenPacked'>;

/** It saves through the server, which first asks the store whether the key may write. */
export function TellStorePanel(): ReactElement {
  const { link, sync } = useTablet();
  const settings = useSettings();
  const publicUrl = usePublicUrl();
  const inUse = [...(useStoreStatuses()?.keys() ?? [])].filter((status) => status !== 'processing');
  // Until the person chooses, it shows the settings as they are now.
  const form = useForm<{ draft: Partial<Choices> }>({ draft: {} });
  const chosen = { ...settings, ...form.values.draft };
  const { changes } = editOf<Choices>(settings, form.values.draft);
  const choose = (more: Partial<Choices>): void => form.update({ draft: { ...form.values.draft, ...more } });
  const note: NoteChoice = !chosen.storeNotes ? 'none' : chosen.storeNotesToCustomer ? 'customer' : 'private';
  const statuses = [...new Set(['', 'completed', settings.storeStatusWhenPacked, ...inUse])]
    .filter(suitsPackedOrder)
    .sort();

  const state = useSubmit({
    form,
    async save() {
      await link.call('/api/settings', settingsReply, {
        method: 'PUT',
        json: changes,
        timeoutMs: TIMEOUT_MS,
      });
      await sync.syncCommands();
    },
    success: 'Settings saved',
    failure: 'Failed to save settings',
    onSaved: () => form.reset({ draft: {} }),
  });

  const { writeBackSince } = settings;
  return (
    <Panel
      title="Tell the store"
      actions={<Tag tone={writeBackSince ? 'good' : 'neutral'}>{writeBackSince ? 'On' : 'Off'}</Tag>}
    >
      <Quiet>
        A minute after a paid order is fully packed, with no open problem, the server can add a note of its
        batches and set its status. This needs a key with Read/Write permission. Orders packed before{' '}
        {writeBackSince ? <Moment at={writeBackSince} /> : 'you switch it on'} are left alone.
      </Quiet>
      <FormElement state={state} isDirty={Object.keys(changes).length > 0}>
        <Stack>
          <FieldRow>
            <SelectField
              label="Note when packed"
              name="storeNotes"
              error={undefined}
              hint={note === 'customer' ? 'The store emails it to the customer.' : undefined}
              options={Object.keys(NOTES) as NoteChoice[]}
              labelOf={(option) => NOTES[option]}
              value={note}
              onChange={(value) =>
                choose({ storeNotes: value !== 'none', storeNotesToCustomer: value === 'customer' })
              }
            />
            <SelectField
              label="Status when packed"
              name="storeStatusWhenPacked"
              error={undefined}
              hint={
                chosen.storeStatusWhenPacked === 'completed'
                  ? 'The store emails the customer that the order is complete.'
                  : undefined
              }
              options={statuses}
              labelOf={(status) => (status === '' ? 'Leave it as it is' : statusLabel(status))}
              value={chosen.storeStatusWhenPacked}
              onChange={(storeStatusWhenPacked) => choose({ storeStatusWhenPacked })}
            />
          </FieldRow>
          {chosen.storeNotes && publicUrl === '' && (
            <Notice intent="warning">
              Notes have no link to the COAs until you set the public URL under General.
            </Notice>
          )}
          <SubmitOutcome state={state} />
          <Row>
            <Button type="submit" disabledFocusable={state.isPending}>
              {!writeBackSince && tellsStore(chosen) ? 'Switch on' : 'Save choices'}
            </Button>
          </Row>
        </Stack>
      </FormElement>
    </Panel>
  );
}
