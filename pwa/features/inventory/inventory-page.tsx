import type { ReactElement } from 'react';
import { Page } from '../../ui/page.tsx';

export function InventoryPage(): ReactElement {
  return <Page title="Inventory">This screen is not built yet.</Page>;
}
