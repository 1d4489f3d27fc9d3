import { isLive } from '#shared-types/commands/row-source.ts';
import type { Peptide } from '#shared-types/peptides/peptide.ts';
import {
  identityOf,
  peptidesToAdd,
  withAnswers,
  type ImportedProduct,
  type ProductImportReply,
  type ProductImportRequest,
} from '#shared-types/store/product-import.ts';
import { execute } from '../../data/execute.ts';
import { selectRows } from '../../data/rows.ts';
import type { Connection } from '../client/authorize.ts';
import { StoreClient } from '../client/store-client.ts';
import { StoreFailure } from '../client/store-failure.ts';
import { findPollState } from '../polling/find-poll-state.ts';
import { withLease } from '../polling/lease.ts';
import { readPollState } from '../polling/poll-state.ts';
import { addPictures } from './add-pictures.ts';
import { fetchProducts } from './fetch-products.ts';
import type { ImportRun } from './import-run.ts';
import { newPrefix } from './new-prefix.ts';
import { planImport, type PlannedProduct } from './plan-import.ts';
import { saveProducts } from './save-import.ts';

const COMMIT_SIZE = 50;

/** Reads the store's catalogue and, unless it is a dry run, saves peptides, links and then pictures. */
export async function importProducts(
  run: ImportRun,
  connection: Connection,
  { dryRun, answers }: ProductImportRequest,
): Promise<void> {
  const { services, signal, reply } = run;
  const { db } = services;
  const client = new StoreClient(connection, signal);
  // A former store's links must be gone before this one's are read or made.
  if ((await readPollState(db))?.url !== connection.url)
    await withLease(db, signal, () => findPollState(services, client, connection.url));

  const products = await fetchProducts(client, (done, total) => {
    reply.progress = `Reading product ${done + 1} of ${total}`;
  });
  // Links first: each one's peptides are then among those that are read.
  const links = await selectRows(db, 'productLinks');
  const peptides = await selectRows(db, 'peptides').orderBy(['createdAt', 'id']);
  const planned = withAnswers(await planImport(products, peptides, links), answers);
  if (dryRun) {
    reply.products = planned.map(present);
    reply.newPeptides = previewPeptides(planned, peptides.filter(isLive));
    return;
  }
  const saved = await save(run, planned);
  reply.products = saved.map(present);
  await addPictures(run, saved);
}

/** In short commits, so that no tablet's push waits behind a large catalogue. */
async function save(run: ImportRun, planned: PlannedProduct[]): Promise<PlannedProduct[]> {
  const { services, author, storeUrl, savedUrl, signal, reply } = run;
  const wanted = toSave(planned);
  const outcomes = new Map<number, PlannedProduct>();
  for (let start = 0; start < wanted.length; start += COMMIT_SIZE) {
    signal.throwIfAborted();
    reply.progress = `Linking product ${start + 1} of ${wanted.length}`;
    const saved = await execute(services, author, async (writer) => {
      // Another server may have been given another store, and be about to forget this one's links.
      if ((await savedUrl(writer.trx)) !== storeUrl)
        throw new StoreFailure('The store connection was changed during the import. Try again.');
      return saveProducts(writer, wanted.slice(start, start + COMMIT_SIZE));
    });
    for (const product of saved.products) outcomes.set(product.productId, product);
    reply.newPeptides.push(...saved.newPeptides);
  }
  return planned.map((product) => outcomes.get(product.productId) ?? product);
}

/** Short names go first and so get the short prefixes: BPC010 is BPC-157, and not a blend of it. */
function toSave(planned: PlannedProduct[]): PlannedProduct[] {
  const lengthOf = ({ contents }: PlannedProduct): number =>
    (contents ?? []).map(({ name }) => name).join().length;
  return planned.filter(({ state }) => state === 'new').sort((a, b) => lengthOf(a) - lengthOf(b));
}

function previewPeptides(planned: PlannedProduct[], catalogue: Peptide[]): ProductImportReply['newPeptides'] {
  const known = new Set(catalogue.map(identityOf));
  const added: ProductImportReply['newPeptides'] = [];
  for (const product of peptidesToAdd(toSave(planned)).filter((each) => !known.has(identityOf(each))))
    added.push({ ...product, prefix: newPrefix(product, [...catalogue, ...added]) });
  return added;
}

function present({
  productId,
  title,
  sku,
  state,
  contents,
  reason,
  suggestions,
}: PlannedProduct): ImportedProduct {
  return { productId, title, sku, state, contents, reason, suggestions };
}
