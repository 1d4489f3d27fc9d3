import { BrowserCodeReader } from '@zxing/browser';
import { ChecksumException, FormatException, NotFoundException } from '@zxing/library';
import { createReader, draw, readWithSecondDecoder } from './decoders.ts';
import { SCANNER_WORDS } from './scanner-words.ts';

const SIZE = { width: { ideal: 1280 }, height: { ideal: 720 } };
const REAR = /back|rear/i;
const MISSES = [NotFoundException, ChecksumException, FormatException];

export interface CameraOptions {
  video: HTMLVideoElement;
  /** Switches the camera off, even while it is still starting. */
  signal: AbortSignal;
  /** Called for each frame that was examined, with the text in it, if any. */
  onFrame(text: string | undefined): void;
  /** The camera was unplugged, or another app took it. */
  onLost(): void;
}

export interface Camera {
  /** Absent where there is no torch. */
  setTorch?(isOn: boolean): Promise<void>;
}

export async function openCamera({ video, signal, onFrame, onLost }: CameraOptions): Promise<Camera> {
  const stream = await openRearStream();
  whenAborted(signal, () => release(stream));
  signal.throwIfAborted();
  const track = stream.getVideoTracks()[0] as MediaStreamTrack;
  track.addEventListener('ended', onLost, { signal });

  let isReadingHarder = false;
  async function examineMiss(): Promise<void> {
    if (isReadingHarder || video.videoWidth === 0) return;
    isReadingHarder = true;
    // Without the second decoder, the first still works.
    const text = await readWithSecondDecoder(draw(video, video.videoWidth, video.videoHeight)).catch(
      () => undefined,
    );
    isReadingHarder = false;
    if (!signal.aborted) onFrame(text);
  }

  BrowserCodeReader.addVideoSource(video, stream);
  const scan = await createReader().decodeFromVideoElement(video, (result, error) => {
    if (signal.aborted) return;
    if (result) onFrame(result.getText());
    else if (MISSES.some((miss) => error instanceof miss)) void examineMiss();
    else onLost();
  });
  whenAborted(signal, () => scan.stop());

  return BrowserCodeReader.mediaStreamIsTorchCompatibleTrack(track)
    ? { setTorch: (isOn) => BrowserCodeReader.mediaStreamSetTorch(track, isOn) }
    : {};
}

/** Labels can be read only once permission is given, so the browser chooses first and is corrected if need be. */
async function openRearStream(): Promise<MediaStream> {
  if (!isSecureContext) throw new Error(SCANNER_WORDS.needsHttps);
  const { mediaDevices } = navigator as Partial<Navigator>;
  if (!mediaDevices) throw new Error(SCANNER_WORDS.noCamera);
  const stream = await mediaDevices.getUserMedia({ video: { ...SIZE, facingMode: 'environment' } });
  const [track] = stream.getVideoTracks();
  if (track && (REAR.test(track.label) || track.getSettings().facingMode === 'environment')) return stream;

  const cameras = await BrowserCodeReader.listVideoInputDevices().catch(() => []);
  const rear = cameras.find(({ label }) => REAR.test(label));
  if (!rear) return stream;
  release(stream);
  return mediaDevices.getUserMedia({ video: { ...SIZE, deviceId: { exact: rear.deviceId } } });
}

function release(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}

function whenAborted(signal: AbortSignal, act: () => void): void {
  if (signal.aborted) act();
  else signal.addEventListener('abort', act);
}
