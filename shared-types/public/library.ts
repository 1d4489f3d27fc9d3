import { z } from 'zod';
import { publicBatch } from './public-batch.ts';

export const LIBRARY_PATH = '/coas';

export function productPath(slug: string): string {
  return `${LIBRARY_PATH}/${slug}`;
}

const libraryLot = publicBatch.extend({
  isCurrent: z.boolean().describe('It is verified, and the shop has some of it'),
});
export type LibraryLot = z.infer<typeof libraryLot>;

/** A product in the COA library, with one page of its released lots. */
export const libraryProduct = publicBatch.shape.peptide.extend({
  url: z.string().describe("The product's page. It never changes, even if the product is renamed"),
  lots: z.array(libraryLot).describe('The current ones first, then the others, each newest first'),
  hasMoreLots: z.boolean(),
});
export type LibraryProduct = z.infer<typeof libraryProduct>;
