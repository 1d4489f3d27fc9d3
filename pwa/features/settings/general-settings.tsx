import type { ReactElement } from 'react';
import { ShopSettings } from './shop-settings.tsx';
import { ThisDevice } from './this-device.tsx';

export function GeneralSettings(): ReactElement {
  return (
    <>
      <ShopSettings />
      <ThisDevice />
    </>
  );
}
