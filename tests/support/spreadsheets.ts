import { readFile } from 'node:fs/promises';
import { formOf, type ApiClient } from './api-client.ts';
import { startShop } from './shop.ts';

export function importInto(api: ApiClient, kind: string, file: string | Uint8Array, fields = {}) {
  return api.post(
    `/api/import/${kind}`,
    formOf({ ...fields, file: typeof file === 'string' ? Buffer.from(file) : file }),
  );
}

export function fixtureFile(name: string) {
  return readFile(new URL(`../fixtures/spreadsheets/${name}`, import.meta.url));
}

export async function exportFrom(api: ApiClient, kind: string) {
  const response = await fetch(`${api.url}/api/export/${kind}.csv`, { headers: api.headers });
  return Buffer.from(await response.arrayBuffer()).toString();
}

/** A clean file of each kind, in the order in which a shop imports them. */
export const SAMPLE_FILES = {
  peptides: `name,dose,doseUnit,prefix
BPC-157,10,mg,BPC010
TB-500,2.5,mg,TB52P5
`,
  batches: `batchCode,peptideName,dose,doseUnit,sellerName,price,quantity,manufactureDate,expiryDate,status,purityResult,purityPass
00123,BPC-157,10,mg,Müller’s Labor,1234.50,1200,2026-01-15,2098-03-01,approved,99.4%,true
TB5-A7,TB-500,2.5,mg,Northfield Synthesis,12.50,40,2026-02-03,2097-11-20,pending,,
`,
  inventory: `peptideName,dose,doseUnit,batchNumber,stockLevel,minStockLevel,maxStockLevel,unitCost,supplier,location,notes
BPC-157,10,mg,00123,100,10,2000,12.50,Northfield Synthesis,Fridge A,
BPC-157,10,mg,00123,20,0,50,12.50,Northfield Synthesis,Bench,Open box
TB-500,2.5,mg,,7,10,1000,0.00,,,
`,
  orders: `orderNumber,batchCode,quantity,customerName,customerEmail,orderDate,notes
1001,00123,3,Sample Customer,sample@example.com,2026-03-14,Leave at the door
1001,TB5-A7,1,Sample Customer,sample@example.com,2026-03-14,Leave at the door
1002,,,Second Sample,,2026-03-15,
`,
};

/** A shop that has imported the sample files. */
export async function startStockedShop() {
  const shop = await startShop();
  for (const [kind, file] of Object.entries(SAMPLE_FILES)) {
    const { status, text } = await importInto(shop.api, kind, file);
    if (status !== 200) throw new Error(`Could not import ${kind}: ${text}`);
  }
  return shop;
}
