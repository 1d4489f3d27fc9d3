import { Button } from '@fluentui/react-components';
import { useMemo, type ReactElement } from 'react';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { settingsFields, type Settings } from '#shared-types/settings/settings.ts';
import { pick } from '#shared-types/values/objects.ts';
import { asWhole } from '#shared-types/values/typed-number.ts';
import { FileField, hashOf, newFiles, type FileChoice } from '../../domain-ui/file-field.tsx';
import { PublicUrlNotice } from '../../domain-ui/public-url-notice.tsx';
import { CheckboxField, FieldRow, NumberField, SelectField, TextField } from '../../ui/forms/fields.tsx';
import { FormElement } from '../../ui/forms/form-element.tsx';
import { readForm } from '../../ui/forms/read-form.ts';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { Panel, Row, Stack } from '../../ui/page.tsx';
import { useSettingsForm } from './use-settings-form.ts';

const AS_STORED = ['shopName', 'supportEmail', 'publicUrl', 'timeZone', 'orderLookupNeedsProof'] as const;

type ShopValues = Pick<Settings, (typeof AS_STORED)[number]> & {
  logoFile: FileChoice;
  expiringSoonDays: string;
};

function valuesOf(settings: Settings): ShopValues {
  return { ...pick(settings, 'logoFile', ...AS_STORED), expiringSoonDays: String(settings.expiringSoonDays) };
}

export function ShopSettings({ settings }: { settings: Settings }): ReactElement {
  const { form, state } = useSettingsForm(settings, valuesOf, (values) => ({
    wanted: readForm(values, settingsFields.shape, { logoFile: hashOf, expiringSoonDays: asWhole }),
    files: newFiles(values.logoFile),
  }));
  const { timeZone } = form.values;
  const deviceZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const timeZones = useMemo(
    () => [...new Set(['UTC', settings.timeZone, deviceZone, ...Intl.supportedValuesOf('timeZone')])],
    [settings.timeZone, deviceZone],
  );

  return (
    <Panel title="Shop">
      <FormElement state={state} isDirty={form.isDirty}>
        <Stack>
          <FieldRow>
            <TextField label="Shop name" required hint="Shown to customers" {...form.bind('shopName')} />
            <TextField
              label="Support email"
              type="email"
              hint="Where Contact Us leads"
              {...form.bind('supportEmail')}
            />
          </FieldRow>
          <FileField
            label="Logo"
            hint="PNG or JPG, up to 5MB"
            rule={FILE_RULES.picture}
            {...form.bind('logoFile')}
          />
          {settings.fixedPublicUrl ? (
            <TextField
              label="Public URL"
              readOnly
              hint="Set by PUBLIC_URL on the server"
              {...form.bind('publicUrl')}
              value={settings.fixedPublicUrl}
            />
          ) : (
            <TextField
              label="Public URL"
              type="url"
              placeholder="https://verify.example.com"
              hint="Printed in every QR code, so it must never change. A short one scans best."
              {...form.bind('publicUrl')}
            />
          )}
          <PublicUrlNotice />
          <FieldRow>
            <Stack>
              <SelectField
                label="Time zone"
                hint="A batch is good through the last minute of its expiry date here."
                options={timeZones}
                {...form.bind('timeZone')}
              />
              {deviceZone !== timeZone && (
                <Button onClick={() => form.update({ timeZone: deviceZone })}>
                  Use this device’s: {deviceZone}
                </Button>
              )}
            </Stack>
            <NumberField
              label="Expiring soon"
              contentAfter="days"
              hint="Such a batch shows on the dashboard, and is suggested after the others for packing."
              {...form.bind('expiringSoonDays')}
            />
          </FieldRow>
          <CheckboxField
            label="Order lookups need the order's email or its packing slip"
            hint="When this is off, a number alone shows that order's batches and COAs, and nothing else."
            {...form.bind('orderLookupNeedsProof')}
          />
          <SubmitOutcome state={state} />
          <Row>
            <Button type="submit" appearance="primary" disabledFocusable={state.isPending}>
              Save Settings
            </Button>
          </Row>
        </Stack>
      </FormElement>
    </Panel>
  );
}
