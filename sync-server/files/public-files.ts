import type { Knex } from 'knex';

/** Mirrors what `presentPublicBatch` and the pages' header link to. A product has a page only through a batch. */
const IS_PUBLIC = `
  select exists (select from batches where "deletedAt" is null and ("coaFile" = :id or "qrFile" = :id))
    or exists (
      select from peptides join batches on batches."peptideId" = peptides.id
      where "imageFile" = :id and batches."deletedAt" is null
    )
    or exists (select from settings where "logoFile" = :id) as "isPublic"`;

/** Whether a customer page refers to the file now. One that was replaced, or never attached, is for staff. */
export async function isPublicFile(db: Knex, id: string): Promise<boolean> {
  const { rows } = await db.raw<{ rows: { isPublic: boolean }[] }>(IS_PUBLIC, { id });
  return rows[0]?.isPublic === true;
}
