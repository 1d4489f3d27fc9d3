import type { ReactElement } from 'react';
import { Page } from '../../ui/page.tsx';

export function StoreOrdersPage(): ReactElement {
  return <Page title="WooCommerce Integration">This screen is not built yet.</Page>;
}
