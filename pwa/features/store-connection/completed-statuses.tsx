import { Button, Checkbox } from '@fluentui/react-components';
import { useMemo, useState, type ReactElement } from 'react';
import { editOf } from '#shared-types/commands/edit.ts';
import { statusLabel } from '#shared-types/orders/packing-status.ts';
import { TRASH } from '#shared-types/orders/store-order.ts';
import { editSettings } from '#shared-types/settings/commands.ts';
import type { SettingsFields } from '#shared-types/settings/settings.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useSettings } from '../../data/use-settings.ts';
import { useTable } from '../../data/use-table.ts';
import { FormElement } from '../../ui/form-element.tsx';
import { Panel, Row, Stack } from '../../ui/page.tsx';
import { SubmitOutcome } from '../../ui/submit-outcome.tsx';
import { Quiet } from '../../ui/text.tsx';
import { useSubmit } from '../../ui/use-submit.ts';

export function CompletedStatuses(): ReactElement {
  const tablet = useTablet();
  const settings = useSettings();
  const orders = useTable('orders')?.rows;
  const [draft, setDraft] = useState<string[]>();
  const chosen = draft ?? settings.completedStatuses;
  const statuses = useMemo(() => {
    const inUse = new Set(orders?.map(({ store }) => store?.status ?? TRASH));
    inUse.delete(TRASH);
    return [...new Set(['completed', 'processing', ...settings.completedStatuses, ...inUse])].sort();
  }, [orders, settings.completedStatuses]);

  const state = useSubmit({
    save: () => tablet.run(editSettings, editOf<SettingsFields>(settings, { completedStatuses: chosen })),
    success: 'Settings saved',
    failure: 'Failed to save settings',
    onSaved: () => setDraft(undefined),
  });

  return (
    <Panel title="Statuses that count as completed">
      <Quiet>
        Import New Orders lists orders with these statuses, and the sales figures count them. Your store's own
        statuses appear here once an order has one.
      </Quiet>
      <FormElement state={state} isDirty={draft !== undefined}>
        <Stack>
          <Row>
            {statuses.map((status) => (
              <Checkbox
                key={status}
                size="large"
                label={statusLabel(status)}
                checked={chosen.includes(status)}
                onChange={(_, { checked }) =>
                  setDraft(checked ? [...chosen, status] : chosen.filter((each) => each !== status))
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
