import type { Camera } from './camera.ts';
import { createRepeatFilter } from './repeat-filter.ts';
import { SCANNER_WORDS } from './scanner-words.ts';

export interface ScanState {
  phase: 'starting' | 'scanning' | 'error';
  /** Why the camera is not running. */
  error?: string;
  /** Absent where there is no torch. */
  isTorchOn?: boolean;
  /** How reading a photo is going. */
  photoNote?: string;
}

export interface ScanSessionOptions {
  video: HTMLVideoElement;
  /** Goes on after a read. Otherwise the first read ends the session. */
  isContinuous: boolean;
  onScan(text: string): void;
  onState(state: ScanState): void;
}

export interface ScanSession {
  retry(): void;
  toggleTorch(): void;
  readPhoto(file: Blob): void;
  stop(): void;
}

/** All that the scanner does, without how it looks. The decoders are large, so they load only from here. */
export function startScanSession({ video, isContinuous, onScan, onState }: ScanSessionOptions): ScanSession {
  const isNewSighting = createRepeatFilter();
  let state: ScanState = { phase: 'starting' };
  let attempt = new AbortController();
  let camera: Camera | undefined;
  let isOver = false;

  function show(changes: Partial<ScanState>): void {
    state = { ...state, ...changes };
    if (!isOver) onState(state);
  }

  function stop(): void {
    isOver = true;
    attempt.abort();
  }

  function deliver(text: string): void {
    if (isOver) return;
    if (!isContinuous) stop();
    onScan(text);
  }

  async function start(): Promise<void> {
    attempt.abort();
    attempt = new AbortController();
    const { signal } = attempt;
    function fail(error: string): void {
      if (signal.aborted) return;
      attempt.abort();
      show({ phase: 'error', error, isTorchOn: undefined });
    }

    show({ phase: 'starting', error: undefined, photoNote: undefined });
    const module = await import('./camera.ts').catch(() => fail(SCANNER_WORDS.notLoaded));
    if (!module || signal.aborted) return;
    try {
      camera = await module.openCamera({
        video,
        signal,
        onFrame: (text) => isNewSighting(text) && text && deliver(text),
        onLost: () => fail(SCANNER_WORDS.stopped),
      });
      if (!signal.aborted) show({ phase: 'scanning', isTorchOn: camera.setTorch ? false : undefined });
    } catch (error) {
      fail(cameraMessage(error));
    }
  }

  async function readPhoto(file: Blob): Promise<void> {
    show({ photoNote: SCANNER_WORDS.readingPhoto });
    const module = await import('./photo.ts').catch(() => show({ photoNote: SCANNER_WORDS.notLoaded }));
    await module?.readPhoto(file).then(
      (text) => {
        show({ photoNote: text ? undefined : SCANNER_WORDS.noCodeInPhoto });
        if (text) deliver(text);
      },
      () => show({ photoNote: SCANNER_WORDS.notAPhoto }),
    );
  }

  function toggleTorch(): void {
    const isTorchOn = !state.isTorchOn;
    camera?.setTorch?.(isTorchOn).then(
      () => show({ isTorchOn }),
      () => show({ isTorchOn: undefined }),
    );
  }

  void start();
  return { retry: () => void start(), toggleTorch, readPhoto: (file) => void readPhoto(file), stop };
}

function cameraMessage(error: unknown): string {
  if (!(error instanceof Error)) return SCANNER_WORDS.failed;
  return error.name === 'NotFoundError' ? SCANNER_WORDS.noCamera : error.message || SCANNER_WORDS.failed;
}
