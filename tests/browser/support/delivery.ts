import { expect } from '@playwright/test';
import type { Device } from './device.ts';

/* The steps from a delivery to its labels, by finger. Each starts on Batches. */

export interface DeliveryRow {
  /** "BPC-157 10mg" */
  product: string;
  quantity: string;
  /** Needed only for a product that has no batch yet. */
  price?: string;
  supplierLot?: string;
}

/** Ends on Batches, with the new ones chosen. */
export async function receiveDelivery(tablet: Device, supplier: string, rows: DeliveryRow[]) {
  const { page } = tablet;
  await page.getByRole('link', { name: 'Receive a delivery' }).click();
  await tablet.fill({ Supplier: supplier, 'Manufacture Date': '2025-01-15', 'Expiry Date': '2034-01-15' });
  for (const { product, quantity, price, supplierLot } of rows) {
    await tablet.press(`Add ${product}`);
    const row = page.getByRole('group', { name: product, exact: true }).last();
    await row.getByLabel('Quantity').fill(quantity);
    if (price) await row.getByLabel('Price per').fill(price);
    if (supplierLot) await row.getByLabel('Supplier lot').fill(supplierLot);
  }
  await tablet.press('Save Delivery');
  await expect(page.getByLabel(`${rows.length} chosen`)).toBeVisible();
}

/** Chooses the batches of the newest delivery. */
export async function openLastDelivery({ page }: Device) {
  await page.getByLabel('Delivery filter').selectOption({ index: 1 });
}

export async function sendSamples(tablet: Device, labName: string) {
  await tablet.press('Send samples');
  await expect(tablet.dialog).toBeVisible();
  await tablet.fill({ 'Lab Name': labName });
  await tablet.press('Send Samples');
  await expect(tablet.dialog).toBeHidden();
}

export async function approveChosen(tablet: Device, count: number) {
  await tablet.press('Approve');
  await tablet.press(`Approve ${count} ${count === 1 ? 'batch' : 'batches'}`);
  await expect(tablet.dialog).toBeHidden();
}

/** The path of the PDF. The shop must have a public URL. */
export async function downloadLabels(tablet: Device) {
  await tablet.press('Print labels');
  return tablet.download('button', 'Download PDF');
}
