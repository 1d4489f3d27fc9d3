import { expect } from 'vitest';
import { apiClient, signedInClient } from '#tests/support/api-client.ts';
import { sha256 } from '#tests/support/samples.ts';
import type { Shop } from '#tests/support/shop.ts';

/** Every file that the shop lists is served with the bytes that its hash names. */
export async function checkFiles(server: Shop['server']) {
  const { headers } = await signedInClient(server.url);
  const files = await server.rows('storedFiles');
  expect(files).not.toEqual([]);
  for (const { id } of files) {
    const response = await fetch(`${server.url}/files/${id}`, { headers });
    expect(sha256(new Uint8Array(await response.arrayBuffer()))).toBe(id);
  }
}

/** What people would say that a shop holds, as lines that do not depend on how a release stores it. */
export async function meaningOf(server: Shop['server']) {
  const visitor = apiClient(server.url);
  const [batches, allocations] = [await server.rows('batches'), await server.rows('allocations')];
  const codeOf = (batchId: string) => batches.find(({ id }) => id === batchId)?.batchCode;
  const lines: (string | number | boolean | null | undefined)[][] = [];

  for (const { shopName, timeZone, minPurity, storeNotes } of await server.rows('settings'))
    lines.push(['settings', shopName, timeZone, minPurity, storeNotes]);
  for (const { name, dose, doseUnit } of await server.rows('peptides'))
    lines.push(['peptide', name, dose, doseUnit]);
  for (const { batchCode, status, priceCents, quantity, packedQuantity, expiryDate } of batches) {
    const { verdict } = (await visitor.get(`/api/batches/code/${batchCode}`)).body;
    lines.push(['batch', batchCode, status, verdict, priceCents, packedQuantity, 'of', quantity, expiryDate]);
  }
  for (const { batchId, purity, netContent, withdrawnAt, coaFile } of await server.rows('labReports')) {
    const file = coaFile?.slice(0, 12);
    lines.push([
      'report',
      codeOf(batchId),
      purity.result,
      purity.pass,
      netContent.result,
      netContent.pass,
      withdrawnAt,
      file,
    ]);
  }
  for (const { batchId, publicNotice, withdrawnAt } of await server.rows('recalls'))
    lines.push(['recall', codeOf(batchId), publicNotice, withdrawnAt]);
  for (const { batchNumber, stockLevel, location } of await server.rows('inventoryItems'))
    lines.push(['stock', batchNumber, stockLevel, location]);
  for (const { id, orderNumber, customerName, staffNote, store, slipToken } of await server.rows('orders')) {
    lines.push([
      'order',
      orderNumber,
      customerName,
      staffNote,
      store?.status,
      (await visitor.get(`/o/${slipToken}`)).status,
    ]);
    for (const { batchId, quantity, restocked, writtenOff, packedBy } of allocations.filter(
      ({ orderId }) => orderId === id,
    ))
      lines.push([
        'packed',
        orderNumber,
        codeOf(batchId),
        quantity,
        restocked,
        writtenOff,
        packedBy.split(',')[0],
      ]);
  }
  for (const { productKey, contents } of await server.rows('productLinks'))
    lines.push(['link', productKey, ...contents.map(({ vials }) => vials)]);
  return lines.map((line) => line.map((part) => String(part ?? '') || '-').join(' ')).sort();
}
