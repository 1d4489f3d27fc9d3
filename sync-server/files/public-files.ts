import type { Knex } from 'knex';

/** Each batch that has the file as its COA or among its reports, and whether customers may see it there. */
export const CERTIFICATE_USES = `
  select id as "batchId", "deletedAt" is null as "isShown" from batches where "coaFile" = :id
  union all
  select "batchId", "withdrawnAt" is null and batches."deletedAt" is null
  from "labReports" join batches on batches.id = "batchId" where "labReports"."coaFile" = :id`;

/** A product has a page only through a batch. */
const USE = `
  with certificates as (${CERTIFICATE_USES})
  select exists (select from certificates) as "isCertificate",
    exists (select from peptides where "imageFile" = :id) as "isProductPicture",
    exists (select from certificates where "isShown")
    or exists (select from batches where "deletedAt" is null and "qrFile" = :id)
    or exists (
      select from peptides join batches on batches."peptideId" = peptides.id
      where "imageFile" = :id and batches."deletedAt" is null
    )
    or exists (select from settings where "logoFile" = :id) as "isPublic"`;

interface FileUse {
  /** Customers may see it. One that was replaced, withdrawn or never attached is for staff. */
  isPublic: boolean;
  isCertificate: boolean;
  isProductPicture: boolean;
}

export async function readFileUse(db: Knex, id: string): Promise<FileUse> {
  return (await db.raw<{ rows: [FileUse] }>(USE, { id })).rows[0];
}
