import type { Knex } from 'knex';
import { editOf } from '#shared-types/commands/edit.ts';
import { isLive } from '#shared-types/commands/row-source.ts';
import { FILE_RULES } from '#shared-types/files/file-rules.ts';
import { editPeptide } from '#shared-types/peptides/commands.ts';
import { productName, type Peptide, type PeptideFields } from '#shared-types/peptides/peptide.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { executeWithFiles } from '../../data/execute.ts';
import type { RowHistory } from '../../data/history.ts';
import { selectLive } from '../../data/rows.ts';
import { prepareFile, type PreparedFile } from '../../files/prepare-file.ts';
import { HttpError } from '../../http/errors.ts';
import { fetchPicture, PictureFailure, PictureTimeout } from './fetch-picture.ts';
import type { ImportRun } from './import-run.ts';
import type { PlannedProduct } from './plan-import.ts';

/** So that a host which has stopped answering is not waited for hundreds of times. */
const MAX_TIMEOUTS = 3;

/** Gives a picture to each linked peptide that has never had one, so a later import tries a failed one again. */
export async function addPictures(run: ImportRun, products: readonly PlannedProduct[]): Promise<void> {
  const { services, storeUrl, signal, reply } = run;
  const addresses = pictureAddresses(products);
  const wanting = (await neverPictured(services.db)).filter(({ id }) => addresses.has(id));
  const byAddress = [...groupBy(wanting, ({ id }) => addresses.get(id) ?? '')];
  let timeouts = 0;
  for (const [index, [address, peptides]] of byAddress.entries()) {
    reply.progress = `Fetching picture ${index + 1} of ${byAddress.length}`;
    let file: PreparedFile;
    try {
      if (timeouts === MAX_TIMEOUTS)
        throw new PictureFailure('It was not tried, because others took too long');
      file = await prepareFile(await fetchPicture({ address, storeUrl, signal }), FILE_RULES.picture);
      timeouts = 0;
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof PictureFailure || error instanceof HttpError)) throw error;
      if (error instanceof PictureTimeout) timeouts++;
      const isWrongType = error.message === FILE_RULES.picture.wrongType;
      const reason = isWrongType ? 'It is not a PNG, JPG, WebP or GIF' : error.message;
      reply.pictureProblems.push(...peptides.map((peptide) => ({ peptide: productName(peptide), reason })));
      continue;
    }
    reply.picturesAdded += await savePicture(run, file, peptides);
  }
}

/** By peptide. A single vial's picture is better than a kit's, and a bundle's shows other products too. */
function pictureAddresses(products: readonly PlannedProduct[]): Map<string, string> {
  const candidates = products.flatMap(({ state, contents, product: { pictureUrl } }) => {
    const [{ peptideId, vials } = {}, ...others] = contents ?? [];
    const isOfOne = state !== 'left' && peptideId !== undefined && others.length === 0;
    return isOfOne && pictureUrl !== '' ? { peptideId, vials: vials ?? 1, pictureUrl } : [];
  });
  const bestLast = candidates.sort((a, b) => a.vials - b.vials).reverse();
  return new Map(bestLast.map(({ peptideId, pictureUrl }) => [peptideId, pictureUrl]));
}

/** History tells a picture that a person took away from one that was never there. */
async function neverPictured(db: Knex): Promise<Peptide[]> {
  const bare = await selectLive(db, 'peptides').whereNull('imageFile').orderBy('name');
  const edits = await db('receipts')
    .whereIn('subjectId', db('peptides').whereNull('imageFile').select('id'))
    .pluck<RowHistory[][]>('changes');
  const hadOne = new Set(edits.flat().flatMap(({ id, from }) => (from?.imageFile ? id : [])));
  return bare.filter(({ id }) => !hadOne.has(id));
}

function savePicture(
  { services, author }: ImportRun,
  file: PreparedFile,
  peptides: Peptide[],
): Promise<number> {
  return executeWithFiles(services, author, [file], async (writer) => {
    let added = 0;
    for (const { id } of peptides) {
      const peptide = await writer.rows.get('peptides', id);
      if (!peptide || !isLive(peptide) || peptide.imageFile !== null) continue;
      await writer.run(editPeptide, editOf<PeptideFields>(peptide, { imageFile: file.id }));
      added++;
    }
    return added;
  });
}
