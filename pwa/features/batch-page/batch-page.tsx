import type { ReactElement } from 'react';
import { Page } from '../../ui/page.tsx';

export function BatchPage(): ReactElement {
  return <Page title="Batch">This screen is not built yet.</Page>;
}
