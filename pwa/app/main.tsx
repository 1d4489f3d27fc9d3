import { TypistProvider } from './typist-provider.tsx';
import './without-eval.ts';
import { FluentProvider } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter, RouterProvider } from 'react-router-dom';
import { TabletContext } from '../data/tablet-context.ts';
import { PublicUrlQuestions } from '../domain-ui/public-url-question.tsx';
import { startInstallation } from '../features/install/installation.ts';
import { ScanStops } from '../scanner/scan-stops.tsx';
import { listenForScans } from '../scanner/scans.ts';
import { startSyncLoop } from '../sync/sync-loop.ts';
import { releaseWhenLeft } from '../sync/storage/release-when-left.ts';
import { TabletDb } from '../sync/storage/tablet-db.ts';
import { Tablet } from '../sync/tablet.ts';
import { guardAgainstDoubleTaps } from '../ui/tap-guard.ts';
import { ToastProvider } from '../ui/toasts.tsx';
import { NoStorage } from './error-pages.tsx';
import './global.css';
import { loadEveryScreen, routesWithin } from './routes.tsx';
import { Shell } from './shell.tsx';
import { theme } from './theme.ts';

/** Long enough for the first screen to be up and usable. */
const PRELOAD_DELAY_MS = 1500;

async function startApp(): Promise<ReactElement> {
  const db = new TabletDb();
  releaseWhenLeft(db);
  const tablet = new Tablet(db, (path, init) => fetch(path, init));
  const router = createBrowserRouter(routesWithin(<Shell installation={startInstallation(tablet)} />));
  // Every screen words its dates by the shop's settings.
  await tablet.view.load('settings');
  startSyncLoop(tablet);
  guardAgainstDoubleTaps();
  listenForScans();
  setTimeout(() => void loadEveryScreen().catch(() => {}), PRELOAD_DELAY_MS);
  return (
    <TabletContext value={tablet}>
      <ToastProvider>
        <TypistProvider>
          <PublicUrlQuestions>
            <RouterProvider router={router} />
          </PublicUrlQuestions>
        </TypistProvider>
        <ScanStops />
      </ToastProvider>
    </TabletContext>
  );
}

function show(content: ReactElement): void {
  createRoot(document.getElementById('root') as HTMLElement).render(
    <FluentProvider theme={theme} style={{ background: 'transparent' }}>
      {content}
    </FluentProvider>,
  );
}

startApp().then(show, (error: unknown) => {
  console.error(error);
  show(<NoStorage />);
});
