import type { LibraryProduct } from './library.ts';
import type { LookupOutcome, LookupQuery, Suggestion } from './lookup.ts';
import type { PublicBatch } from './public-batch.ts';

export interface PublicShop {
  name: string;
  logoUrl: string | null;
  supportEmail: string;
  year: number;
  orderLookupNeedsProof: boolean;
  /** Empty until one is set. */
  publicUrl: string;
  hasLibrary: boolean;
}

export type PublicContent =
  | { page: 'landing'; code: string; problem?: 'empty' | 'invalid'; suggestion?: Suggestion }
  | { page: 'lookup'; query: LookupQuery; outcome?: LookupOutcome }
  | { page: 'verify'; batch: PublicBatch }
  | { page: 'invalid-code'; code: string; suggestion?: Suggestion }
  | { page: 'library'; q: string; products: LibraryProduct[] }
  | { page: 'product'; product: LibraryProduct; pageNumber: number }
  | { page: 'not-found' }
  | { page: 'unavailable' };

export interface PublicPage {
  shop: PublicShop;
  isFramed: boolean;
  content: PublicContent;
}

/** How the server gets its customer pages without importing the code that draws them. */
export interface PublicSite {
  render(page: PublicPage): string;
  /** The text of each inline script, for the content security policy. */
  inlineScripts: string[];
}
