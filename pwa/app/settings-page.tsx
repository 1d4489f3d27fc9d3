import type { ReactElement, ReactNode } from 'react';
import { Page } from '../ui/page.tsx';

export function SettingsPage({ children }: { children: ReactNode }): ReactElement {
  return (
    <div style={{ width: '100%', maxWidth: 900, margin: '0 auto' }}>
      <Page title="Settings">{children}</Page>
    </div>
  );
}
