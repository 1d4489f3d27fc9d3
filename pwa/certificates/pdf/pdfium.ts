import { PDFiumModule } from '@hyzyla/pdfium';

/** PDFium's C functions that the package exports but does not declare. Each takes and returns numbers and addresses. */
type Undeclared =
  | '_FPDF_InitLibrary'
  | '_FPDF_GetPageSizeByIndex'
  | '_FPDFPage_Flatten'
  | '_FPDFText_GetUnicode'
  | '_FPDFText_IsGenerated'
  | '_FPDFText_GetCharOrigin'
  | '_FPDFText_GetLooseCharBox'
  | '_FPDFText_GetMatrix'
  | '_FPDFText_GetFontSize'
  | '_FPDFText_GetTextObject'
  | '_FPDFTextObj_GetTextRenderMode';

export type Pdfium = Awaited<ReturnType<typeof PDFiumModule>> &
  Record<Undeclared, (...numbers: number[]) => number>;

/** The package's own classes give text without its positions, so this uses the module beneath them. */
export async function loadPdfium(options: Parameters<typeof PDFiumModule>[0]): Promise<Pdfium> {
  const pdfium = (await PDFiumModule(options)) as Pdfium;
  pdfium._FPDF_InitLibrary();
  return pdfium;
}

/** Lends PDFium's memory for as long as `work` runs. */
export function withMemory<T>(pdfium: Pdfium, size: number, work: (address: number) => T): T {
  const address = pdfium.wasmExports.malloc(size);
  if (!address) throw new Error('PDFium is out of memory');
  try {
    return work(address);
  } finally {
    pdfium.wasmExports.free(address);
  }
}

// Memory can grow in any call, which replaces its buffer, so these make a new view each time.
export function floatsAt(pdfium: Pdfium, address: number, count: number): number[] {
  return [...new Float32Array(pdfium.HEAPU8.buffer, address, count)];
}

export function doublesAt(pdfium: Pdfium, address: number, count: number): number[] {
  return [...new Float64Array(pdfium.HEAPU8.buffer, address, count)];
}
