import { expect } from '@playwright/test';
import type { Device } from './device.ts';

export async function startPeptide(tablet: Device, name: string) {
  await tablet.press('Add New Peptide');
  await tablet.fill({ 'Peptide Name': name, Dose: '10' });
}

export async function addPeptide(tablet: Device, name: string) {
  await startPeptide(tablet, name);
  await tablet.press('Create Peptide');
  await expect(tablet.page.getByRole('article', { name })).toBeVisible();
}
