import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { PDFiumLibrary } from '@hyzyla/pdfium';
import sharp from 'sharp';
import { Typeface } from '#pwa/domain-ui/printing/typeface.ts';

const typeface = (name: string) =>
  new Typeface(readFileSync(createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`)));

export const FACES = { text: typeface('DejaVuSansCondensed'), code: typeface('DejaVuSansMono-Bold') };

export const bytesOf = async (blob: Blob) => Buffer.from(await blob.arrayBuffer());

let library: ReturnType<typeof PDFiumLibrary.init> | undefined;

/** Each page of a PDF as a printer of that resolution would put it on paper: black or white, dot by dot. */
export async function printPdf(pdf: Buffer, dpi: number) {
  const document = await (await (library ??= PDFiumLibrary.init())).loadDocument(pdf);
  const pages = [];
  for (const page of document.pages()) {
    const text = page.getText();
    const { originalWidth, originalHeight } = page.getOriginalSize();
    const [width, height] = [originalWidth, originalHeight].map((points) => Math.round((points * dpi) / 72));
    const { data } = await page.render({ scale: 1, width, height, render: 'bitmap' });
    const image = await sharp(data, { raw: { width, height, channels: 4 } })
      .threshold(128)
      .png()
      .toBuffer();
    pages.push({ text, image, points: [originalWidth, originalHeight] });
  }
  document.destroy();
  return pages;
}
