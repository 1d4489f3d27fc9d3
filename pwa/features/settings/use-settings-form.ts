import { useState } from 'react';
import { editOf } from '#shared-types/commands/edit.ts';
import { editSettings } from '#shared-types/settings/commands.ts';
import type { Settings, SettingsFields } from '#shared-types/settings/settings.ts';
import type { PickedFile } from '../../data/files.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { useForm, type Form } from '../../ui/forms/use-form.ts';
import { useSubmit, type SubmitState } from '../../ui/forms/use-submit.ts';

/** A form over some of the settings. It follows the stored ones until it is typed in. */
export function useSettingsForm<Values extends object>(
  settings: Settings,
  valuesOf: (settings: Settings) => Values,
  read: (values: Values) => { wanted: Partial<SettingsFields>; files?: PickedFile[] },
): { form: Form<Values>; state: SubmitState } {
  const tablet = useTablet();
  const [shown, setShown] = useState(settings);
  const form = useForm(() => valuesOf(settings));
  if (shown !== settings && !form.isDirty) {
    setShown(settings);
    form.reset(valuesOf(settings));
  }
  const state = useSubmit({
    form,
    save(force) {
      const { wanted, files } = read(form.values);
      return tablet.run(editSettings, editOf<SettingsFields>(shown, wanted), { force, files });
    },
    success: 'Settings saved',
    failure: 'Failed to save settings',
    onSaved: () => form.reset(form.values),
  });
  return { form, state };
}
