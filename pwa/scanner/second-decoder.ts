import { prepareZXingModule, purgeZXingModule } from 'zxing-wasm/reader';
import wasmUrl from 'zxing-wasm/reader/zxing_reader.wasm?url';

/** Left alone, the library fetches its code from a CDN. */
const OVERRIDES = { locateFile: () => wasmUrl };

/** Fetches zxing-wasm's code, the first time that it is called. It also works in a worker. */
export async function loadSecondDecoder(): Promise<void> {
  await prepareZXingModule({ overrides: OVERRIDES, fireImmediately: true }).catch((error: unknown) => {
    // The library would remember the failed download for good.
    purgeZXingModule();
    throw error;
  });
}
