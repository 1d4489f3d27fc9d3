import { Spinner } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { DEFAULT_SETTINGS } from '#shared-types/settings/settings.ts';
import { useTable } from '../../data/use-table.ts';
import { LibrarySettings } from './library-settings.tsx';
import { LimitSettings } from './limit-settings.tsx';
import { ShopSettings } from './shop-settings.tsx';
import { ThisDevice } from './this-device.tsx';

export function GeneralSettings(): ReactElement {
  const table = useTable('settings');
  if (!table) return <Spinner label="Loading" />;
  const settings = table.get(DEFAULT_SETTINGS.id) ?? DEFAULT_SETTINGS;
  return (
    <>
      <ShopSettings settings={settings} />
      <LimitSettings settings={settings} />
      <LibrarySettings settings={settings} />
      <ThisDevice />
    </>
  );
}
