import type { PickedFile } from '#pwa/sync/tablet.ts';
import { aPdf, sha256 } from './samples.ts';

/** A COA as a form hands it to `tablet.run`. */
export async function aPickedPdf(): Promise<PickedFile> {
  const pdf = await aPdf();
  return { name: 'coa.pdf', type: 'application/pdf', hash: sha256(pdf), bytes: new Uint8Array(pdf).buffer };
}
