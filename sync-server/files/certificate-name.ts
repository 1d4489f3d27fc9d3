import type { Knex } from 'knex';
import { formatDose, type Peptide } from '#shared-types/peptides/peptide.ts';
import { CERTIFICATE_USES } from './public-files.ts';

/** With the longest code and dose, a name stays within what a disk allows. */
const MAX_PRODUCT_LENGTH = 40;

type Owner = Pick<Peptide, 'name' | 'dose' | 'doseUnit'> & { batchCode: string };

/**
 * What a COA is saved as: "COA-BPC-157-10mg-BPC010K7M2". One that several batches share names only what they have
 * in common, since any one code would be wrong for the other vials, and would give that code away.
 */
export async function certificateName(db: Knex, fileId: string): Promise<string> {
  const owners = await db('batches')
    .join('peptides', 'peptides.id', 'batches.peptideId')
    .whereRaw(`batches.id in (select "batchId" from (${CERTIFICATE_USES}) as uses where "isShown")`, {
      id: fileId,
    })
    .select<Owner[]>('batchCode', 'name', 'dose', 'doseUnit');
  function inCommon(partOf: (owner: Owner) => string): string | undefined {
    const [part, another] = new Set(owners.map(partOf));
    return another === undefined ? part : undefined;
  }
  return [
    'COA',
    inCommon(({ name }) => Array.from(name).slice(0, MAX_PRODUCT_LENGTH).join('')),
    inCommon(formatDose),
    inCommon(({ batchCode }) => batchCode) ?? fileId.slice(0, 8),
  ]
    .join('-')
    .replace(/[^\p{L}\p{M}\p{N}.]+/gu, '-');
}
