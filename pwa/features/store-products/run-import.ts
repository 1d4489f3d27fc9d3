import type { z } from 'zod';
import {
  PRODUCT_IMPORT_PATH,
  productImportReply,
  type ProductImportReply,
  type productImportRequest,
} from '#shared-types/store/product-import.ts';
import type { useTablet } from '../../data/tablet-context.ts';

/** Asks again until the server has finished, or `onProgress` says that nobody is waiting any more. */
export async function runImport(
  { link }: ReturnType<typeof useTablet>,
  json: z.input<typeof productImportRequest>,
  onProgress: (progress: string) => boolean,
): Promise<ProductImportReply> {
  for (;;) {
    const reply = await link.call(PRODUCT_IMPORT_PATH, productImportReply, { json });
    if (reply.isFinished || !onProgress(reply.progress)) return reply;
  }
}
