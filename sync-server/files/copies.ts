import type { Knex } from 'knex';
import { drawFirstPage } from './draw-first-page.ts';
import { displayCopyOf, withSharp, type OpenPicture } from './prepare-file.ts';

/** Enough for the small print of a photographed page. */
const LONGEST_SIDE_PIXELS = 2400;
const PAGE_WIDTH_POINTS = 612;
const BLANK_PAGE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="85" height="110"><path d="M0 0h85v110H0z" fill="#eee"/></svg>';

/** A picture's copy as a PDF, and a PDF's as a picture. Few files need one, so each is made when it is first asked for. */
const MAKERS = { pdfBytes: pictureAsPdf, displayBytes: previewOf };

export async function keepCopy(db: Knex, id: string, column: keyof typeof MAKERS): Promise<void> {
  const lacking = (): Knex.QueryBuilder => db('fileContents').where({ id }).whereNull(column);
  if (!(await lacking().first('id'))) return;
  await withSharp(async (open) => {
    // Another request may have made it while this one waited.
    const file = await lacking().first<{ bytes: Buffer } | undefined>('bytes');
    if (file) await lacking().update({ [column]: await MAKERS[column](file.bytes, open) });
  });
}

/** A PDF that is locked or damaged gets a blank page, so that it is not tried again. */
async function previewOf(pdf: Buffer, open: OpenPicture): Promise<Buffer> {
  const page = await drawFirstPage(pdf);
  return page
    ? displayCopyOf(open, page.data, { ...page, channels: 4 })
    : displayCopyOf(open, Buffer.from(BLANK_PAGE));
}

/** One page, upright and without the camera's metadata. */
async function pictureAsPdf(picture: Buffer, open: OpenPicture): Promise<Buffer> {
  const jpeg = await open(picture, LONGEST_SIDE_PIXELS)
    .flatten({ background: 'white' })
    .jpeg({ quality: 88 })
    .toBuffer();
  const { PDFDocument } = await import('pdf-lib');
  const document = await PDFDocument.create({ updateMetadata: false });
  const image = await document.embedJpg(new Uint8Array(jpeg));
  const { width, height } = image.scale(PAGE_WIDTH_POINTS / image.width);
  document.addPage([width, height]).drawImage(image, { width, height });
  return Buffer.from(await document.save());
}
