import { z } from 'zod';
import { publicBatch } from '#shared-types/public/public-batch.ts';
import { verificationResult } from '#shared-types/public/verification-result.ts';
import { settingsReply } from '#shared-types/settings/settings.ts';
import { connectionReply } from '#shared-types/store/store-connection.ts';
import { storeStatus } from '#shared-types/store/store-status.ts';
import { errorReply } from '#shared-types/sync/protocol.ts';
import { accessRoutes } from './access/routes.ts';
import { staffRoutes } from './access/staff-routes.ts';
import { batchRoutes } from './api/batches.ts';
import { inventoryItemReply, movementReply } from './api/inventory-replies.ts';
import { inventoryRoutes } from './api/inventory.ts';
import { labReportReply, labReportRoutes } from './api/lab-reports.ts';
import { lineAssignmentReply, lineItemRoutes } from './api/line-items.ts';
import { peptideRoutes } from './api/peptides.ts';
import { batchReply, peptideReply } from './api/presenters.ts';
import { recallRoutes } from './api/recalls.ts';
import { settingsRoutes } from './api/settings.ts';
import { statsRoute } from './api/stats.ts';
import { recallReply } from './api/trace.ts';
import { trackingReply } from './api/tracking-records.ts';
import { trackingRoutes } from './api/tracking.ts';
import { backupRoutes } from './backup/routes.ts';
import { downloadRoutes } from './files/downloads.ts';
import { uploadRoute } from './files/upload-route.ts';
import { route, type Route } from './http/route.ts';
import { libraryPages, libraryRoute } from './library/routes.ts';
import { documentRoute, type ApiSection } from './openapi/document.ts';
import { recoveryRoutes, returnLogRoute } from './recovery/routes.ts';
import type { AppParts, Services } from './services.ts';
import { spreadsheetRoutes } from './spreadsheets/routes.ts';
import { syncRoutes } from './sync/routes.ts';
import { verificationRoutes } from './verification/api-routes.ts';
import { pageRoutes } from './verification/page-routes.ts';
import { connectionRoutes } from './woocommerce/connection/routes.ts';
import { storeOrderReply } from './woocommerce/orders/present-order.ts';
import { storeOrderRoutes } from './woocommerce/orders/routes.ts';
import type { StorePoller } from './woocommerce/polling/poller.ts';
import { webhookRoute } from './woocommerce/polling/webhook-route.ts';
import { productImportRoute } from './woocommerce/products/routes.ts';

/** Every route of the server. Where two match an address, the earlier one answers. */
export function allRoutes({ services, config, publicSite }: AppParts, poller: StorePoller): Route[] {
  const sections: ApiSection[] = [
    {
      name: 'Verification',
      description:
        'What customers are told. Any site may call these, without credentials. Show `verdict`, not `status`.',
      schemas: { PublicBatch: publicBatch, VerificationResult: verificationResult },
      routes: [...verificationRoutes(services), libraryRoute(services)],
    },
    {
      name: 'Peptides',
      description: 'The products.',
      schemas: { Peptide: peptideReply },
      routes: [...peptideRoutes(services), productImportRoute(services, poller)],
    },
    {
      name: 'Batches',
      description:
        'Production batches. A lab test is passed (its flag is true), failed (a result, and the flag false) or not tested (neither).',
      schemas: { Batch: batchReply, LabReport: labReportReply },
      routes: [...batchRoutes(services), ...labReportRoutes(services), statsRoute(services)],
    },
    {
      name: 'Recalls',
      description: 'Where a batch went, what was done to it, and its recall.',
      schemas: { Recall: recallReply },
      routes: recallRoutes(services),
    },
    {
      name: 'Orders',
      description:
        'A tracking record is one batch of one order. An order with no batch is one record with an empty code.',
      schemas: { TrackingRecord: trackingReply },
      routes: trackingRoutes(services),
    },
    {
      name: 'Store orders',
      description:
        "WooCommerce orders, and the batches packed for their lines. Order and line ids are the store's own.",
      schemas: { StoreOrder: storeOrderReply, LineAssignment: lineAssignmentReply, StoreStatus: storeStatus },
      routes: [...storeOrderRoutes(services, poller), ...lineItemRoutes(services)],
    },
    {
      name: 'Store connection',
      description: 'The address and key of the WooCommerce store. No reply holds a key or a secret.',
      schemas: { StoreConnection: connectionReply },
      routes: [...connectionRoutes(poller), webhookRoute(services, poller)],
    },
    {
      name: 'Inventory',
      description: "Stock on the shelf. An item's level is always the sum of its movements.",
      schemas: { InventoryItem: inventoryItemReply, Movement: movementReply },
      routes: inventoryRoutes(services),
    },
    {
      name: 'Settings',
      description: "The shop's settings.",
      schemas: { Settings: settingsReply },
      routes: settingsRoutes(services, poller),
    },
    { name: 'Spreadsheets', description: 'Whole tables, in and out.', routes: spreadsheetRoutes(services) },
    {
      name: 'Backups',
      description: 'Archives of the whole shop, files included, that `batch-tracker restore` reads.',
      routes: [...backupRoutes(services, config), ...recoveryRoutes(services)],
    },
    {
      name: 'Access',
      description: "Sessions, staff, devices and the shop's password.",
      routes: [...accessRoutes(services, config), ...staffRoutes(services)],
    },
    {
      name: 'Sync',
      description:
        'How tablets send their work and fetch changes. It changes between releases, so scripts use the other routes. A `forked` reply says that the server was restored from a backup.',
      routes: [...syncRoutes(services), returnLogRoute(services), uploadRoute(services)],
    },
    {
      name: 'Server',
      description: 'The server itself.',
      schemas: { Error: errorReply },
      routes: [healthRoute(services), documentRoute(() => sections)],
    },
  ];
  return [
    ...pageRoutes(services, publicSite),
    ...libraryPages(services, publicSite),
    ...downloadRoutes(services),
    ...sections.flatMap(({ routes }) => routes),
  ];
}

function healthRoute({ db }: Services): Route {
  return route('GET /healthz', {
    access: 'public',
    id: 'checkHealth',
    summary: 'Check that the server and its database answer',
    reply: z.object({ status: z.literal('ok') }),
    handle: () => db.raw('select 1').then(() => ({ status: 'ok' as const })),
  });
}
