import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { byNameAndDose, productName } from '#shared-types/peptides/peptide.ts';
import { LIBRARY_PATH, productPath } from '#shared-types/public/library.ts';
import { configuredPublicUrl, type Settings } from '#shared-types/settings/settings.ts';
import { pick } from '#shared-types/values/objects.ts';
import { useTable } from '../../data/use-table.ts';
import { Copyable } from '../../ui/copyable.tsx';
import { CheckboxField, SelectField } from '../../ui/forms/fields.tsx';
import { FormElement } from '../../ui/forms/form-element.tsx';
import { SubmitOutcome } from '../../ui/forms/submit-outcome.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Panel, Row, Stack } from '../../ui/page.tsx';
import { Facts, Quiet } from '../../ui/text.tsx';
import { useSettingsForm } from './use-settings-form.ts';

export function LibrarySettings({ settings }: { settings: Settings }): ReactElement {
  const { form, state } = useSettingsForm(
    settings,
    (stored) => pick(stored, 'publicLibrary', 'showLabName'),
    (wanted) => ({ wanted }),
  );
  return (
    <Panel title="COA library">
      <FormElement state={state} isDirty={form.isDirty}>
        <Stack>
          <CheckboxField
            label="Publish a library of certificates"
            hint="Anyone, search engines too, can then see every lot that was released, and whether it is in stock. One that is later recalled, rejected, failed or expired stays, marked as such."
            {...form.bind('publicLibrary')}
          />
          <CheckboxField
            label="Name the lab on each report"
            hint="On the verify page too. A certificate and its link show the lab either way."
            {...form.bind('showLabName')}
          />
          <SubmitOutcome state={state} />
          <Row>
            <Button type="submit" disabledFocusable={state.isPending}>
              Save Library
            </Button>
          </Row>
        </Stack>
      </FormElement>
      {settings.publicLibrary && <LibraryLinks publicUrl={configuredPublicUrl(settings)} />}
    </Panel>
  );
}

function LibraryLinks({ publicUrl }: { publicUrl: string }): ReactElement {
  const [path, setPath] = useState(LIBRARY_PATH);
  // A row that this device pulled before the upgrade has no address until its next sync.
  const peptides = (useTable('peptides')?.rows ?? []).filter(({ slug }) => slug !== '').sort(byNameAndDose);
  const names = new Map([
    [LIBRARY_PATH, 'The whole library'],
    ...peptides.map((each) => [productPath(each.slug), productName(each)] as const),
  ]);
  if (publicUrl === '')
    return <Notice intent="warning">Set the public URL above to get the library’s links.</Notice>;
  const url = new URL(publicUrl + path).href;
  const frame = `<iframe src="${url}" title="Certificates of analysis" allow="camera" style="width: 100%; height: 900px; border: 0"></iframe>`;
  return (
    <>
      <SelectField
        label="Link to"
        name="path"
        error={undefined}
        options={[...names.keys()]}
        labelOf={(each) => names.get(each) ?? ''}
        value={path}
        onChange={setPath}
      />
      <Facts facts={{ Link: <Copyable label="Link" text={url} /> }} />
      <Facts facts={{ 'Frame for a page of your store': <Copyable label="Frame" text={frame} /> }} />
      <Quiet>
        A product’s link never changes, even if you rename it. It opens once a lot of it has been released.
      </Quiet>
    </>
  );
}
