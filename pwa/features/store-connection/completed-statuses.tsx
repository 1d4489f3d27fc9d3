import { Button, Checkbox } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { editOf, isSame } from '#shared-types/commands/edit.ts';
import { statusLabel } from '#shared-types/packing/packing-status.ts';
import { editSettings } from '#shared-types/settings/commands.ts';
import type { SettingsFields } from '#shared-types/settings/settings.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useSettings } from '../../data/use-settings.ts';
import { useStoreStatuses } from '../../data/use-store-orders.ts';
import { FormElement } from '../../ui/forms/form-element.tsx';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { useForm } from '../../ui/forms/use-form.ts';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Panel, Row, Stack } from '../../ui/page.tsx';
import { Quiet } from '../../ui/text.tsx';

export function CompletedStatuses(): ReactElement {
  const tablet = useTablet();
  const settings = useSettings();
  const inUse = useStoreStatuses()?.keys() ?? [];
  // Until the person chooses, it shows the settings as they are now.
  const form = useForm<{ draft: string[] | null }>({ draft: null });
  const chosen = form.values.draft ?? settings.completedStatuses;
  const isDirty = !isSame(chosen.toSorted(), settings.completedStatuses.toSorted());
  const statuses = [...new Set(['completed', 'processing', ...settings.completedStatuses, ...inUse])].sort();

  const state = useSubmit({
    form,
    save: () => tablet.run(editSettings, editOf<SettingsFields>(settings, { completedStatuses: chosen })),
    success: 'Settings saved',
    failure: 'Failed to save settings',
    onSaved: () => form.reset({ draft: null }),
  });

  return (
    <Panel title="Statuses that count as completed">
      <Quiet>
        Import New Orders lists orders with these statuses, and the sales figures count them. Your store's own
        statuses appear here once an order has one.
      </Quiet>
      <FormElement state={state} isDirty={isDirty}>
        <Stack>
          <Row>
            {statuses.map((status) => (
              <Checkbox
                key={status}
                size="large"
                label={statusLabel(status)}
                checked={chosen.includes(status)}
                onChange={(_, { checked }) =>
                  form.update({
                    draft: checked ? [...chosen, status] : chosen.filter((each) => each !== status),
                  })
                }
              />
            ))}
          </Row>
          <SubmitOutcome state={state} />
          <Row>
            <Button type="submit" disabledFocusable={state.isPending}>
              Save statuses
            </Button>
          </Row>
        </Stack>
      </FormElement>
    </Panel>
  );
}
