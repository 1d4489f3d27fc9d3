import type { Size } from '../file-kind.ts';
import { FileProblem, PROBLEMS } from '../problems.ts';
import { glyphsOf, type Glyph } from './glyphs.ts';
import { doublesAt, withMemory, type Pdfium } from './pdfium.ts';

/** Red, green, blue and alpha, row by row. */
export interface Pixels extends Size {
  data: Uint8ClampedArray<ArrayBuffer>;
}

const PASSWORD_ERROR = 4;
const FLATTENED = 1;
const FOUR_CHANNELS = 4;
const WITH_ANNOTATIONS = 0x01;
const RED_FIRST = 0x10;
const WHITE = 0xffffffff;

/** An open PDF, which must be closed. Its pages count from 1. */
export class PdfFile {
  readonly pageCount: number;
  readonly #pdfium: Pdfium;
  readonly #address: number;
  readonly #document: number;

  constructor(pdfium: Pdfium, bytes: Uint8Array) {
    this.#pdfium = pdfium;
    this.#address = pdfium.wasmExports.malloc(bytes.length);
    if (!this.#address) throw new FileProblem(PROBLEMS.tooLarge);
    pdfium.HEAPU8.set(bytes, this.#address);
    this.#document = pdfium._FPDF_LoadMemDocument(this.#address, bytes.length, 0);
    const isLocked = !this.#document && pdfium._FPDF_GetLastError() === PASSWORD_ERROR;
    this.pageCount = this.#document ? pdfium._FPDF_GetPageCount(this.#document) : 0;
    if (this.pageCount > 0) return;
    this.close();
    throw new FileProblem(isLocked ? PROBLEMS.locked : PROBLEMS.damaged);
  }

  /** In points, turned as the page is shown. */
  sizeOf(number: number): Size {
    return withMemory(this.#pdfium, 16, (address) => {
      if (!this.#pdfium._FPDF_GetPageSizeByIndex(this.#document, number - 1, address, address + 8))
        throw new FileProblem(PROBLEMS.damaged);
      const [width = 1, height = 1] = doublesAt(this.#pdfium, address, 2);
      return { width, height };
    });
  }

  glyphsOf(number: number): Glyph[] {
    return this.#withPage(number, (page) => glyphsOf(this.#pdfium, page));
  }

  draw(number: number, longSide: number): Pixels {
    const pdfium = this.#pdfium;
    const size = this.sizeOf(number);
    const scale = longSide / Math.max(size.width, size.height);
    const [width, height] = [Math.ceil(size.width * scale), Math.ceil(size.height * scale)];
    const length = width * height * 4;
    return this.#withPage(number, (page) =>
      withMemory(pdfium, length, (address) => {
        const bitmap = pdfium._FPDFBitmap_CreateEx(width, height, FOUR_CHANNELS, address, width * 4);
        pdfium._FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
        pdfium._FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS | RED_FIRST);
        pdfium._FPDFBitmap_Destroy(bitmap);
        const { buffer } = pdfium.HEAPU8.slice(address, address + length);
        return { width, height, data: new Uint8ClampedArray(buffer) };
      }),
    );
  }

  close(): void {
    if (this.#document) this.#pdfium._FPDF_CloseDocument(this.#document);
    this.#pdfium.wasmExports.free(this.#address);
  }

  #withPage<T>(number: number, work: (page: number) => T): T {
    let page = this.#load(number);
    // What was typed into a form's fields is not the page's text until it is flattened, and the page loaded again.
    if (this.#pdfium._FPDFPage_Flatten(page, 0) === FLATTENED) {
      this.#pdfium._FPDF_ClosePage(page);
      page = this.#load(number);
    }
    try {
      return work(page);
    } finally {
      this.#pdfium._FPDF_ClosePage(page);
    }
  }

  #load(number: number): number {
    const page = this.#pdfium._FPDF_LoadPage(this.#document, number - 1);
    if (!page) throw new FileProblem(PROBLEMS.damaged);
    return page;
  }
}
