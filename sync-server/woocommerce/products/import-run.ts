import type { Knex } from 'knex';
import type { ProductImportReply } from '#shared-types/store/product-import.ts';
import type { Author } from '../../data/history.ts';
import type { Services } from '../../services.ts';

/** One import of the store's catalogue. */
export interface ImportRun {
  services: Services;
  author: Author;
  storeUrl: string;
  /** The address of the store that is connected by now. */
  savedUrl(db: Knex): Promise<string | undefined>;
  signal: AbortSignal;
  /** Filled in as the work goes. */
  reply: ProductImportReply;
}
