import { Spinner } from '@fluentui/react-components';
import type { ComponentType, ReactElement } from 'react';
import type { RouteObject } from 'react-router-dom';
import { QuickEntryPage } from '../features/quick-entry/quick-entry-page.tsx';
import { BrokenScreen, UnknownAddress } from './error-pages.tsx';
import { RoleGate } from './role-gate.tsx';
import { SettingsLayout } from './settings-layout.tsx';

type Screens = Record<string, () => Promise<ComponentType>>;

const SCREENS: Screens = {
  '/': async () => (await import('../features/dashboard/dashboard-page.tsx')).DashboardPage,
  '/peptides': async () => (await import('../features/peptides/peptides-page.tsx')).PeptidesPage,
  '/peptides/from-store': async () =>
    (await import('../features/store-products/store-products-page.tsx')).StoreProductsPage,
  '/batches': async () => (await import('../features/batches/batches-page.tsx')).BatchesPage,
  '/batches/delivery': async () => (await import('../features/delivery/delivery-page.tsx')).DeliveryPage,
  '/batches/certificates': async () =>
    (await import('../features/certificates/certificates-page.tsx')).CertificatesPage,
  '/batches/:id': async () => (await import('../features/batch-page/batch-page.tsx')).BatchPage,
  '/inventory': async () => (await import('../features/inventory/inventory-page.tsx')).InventoryPage,
  '/inventory/count': async () =>
    (await import('../features/inventory/shelf-count/count-page.tsx')).CountPage,
  '/coa-tracking': async () => (await import('../features/orders/orders-page.tsx')).OrdersPage,
  '/woo-orders': async () => (await import('./store-orders-screen.tsx')).StoreOrdersScreen,
};

const SETTINGS_SCREENS: Screens = {
  '/settings': async () => (await import('../features/settings/general-settings.tsx')).GeneralSettings,
  '/settings/store': async () =>
    (await import('../features/store-connection/store-settings.tsx')).StoreSettings,
  '/settings/spreadsheets': async () =>
    (await import('../features/spreadsheets/spreadsheet-settings.tsx')).SpreadsheetSettings,
  '/settings/backups': async () => (await import('../features/backups/backup-settings.tsx')).BackupSettings,
  '/settings/devices': async () => (await import('../features/devices/device-settings.tsx')).DeviceSettings,
};

export function routesWithin(shell: ReactElement): RouteObject[] {
  const routesOf = (screens: Screens): RouteObject[] =>
    Object.entries(screens).map(([path, load]) => ({
      id: path,
      path,
      // The router shows no error for a screen that fails to load.
      lazy: { Component: () => load().catch(() => BrokenScreen) },
      errorElement: <BrokenScreen />,
    }));
  return [
    {
      element: shell,
      errorElement: <BrokenScreen />,
      children: [
        {
          element: <RoleGate />,
          hydrateFallbackElement: <Spinner label="Loading" />,
          children: [
            // Quick Entry must open at once, so it is not loaded lazily.
            {
              id: '/order-entry',
              path: '/order-entry',
              Component: QuickEntryPage,
              errorElement: <BrokenScreen />,
            },
            ...routesOf(SCREENS),
            { element: <SettingsLayout />, children: routesOf(SETTINGS_SCREENS) },
          ],
        },
      ],
    },
    { path: '*', element: <UnknownAddress /> },
  ];
}

/** So that each screen opens at once, and in a tab that loses its signal before the app is kept for offline use. */
export async function loadEveryScreen(): Promise<void> {
  for (const load of Object.values({ ...SCREENS, ...SETTINGS_SCREENS })) await load();
}
