import { writeFile } from 'node:fs/promises';
import QRCode from 'qrcode';
import sharp from 'sharp';
import { WHOLE_BROWSER } from './device.ts';

/** A picture of a QR code on a grey bench. An inverted one is beyond the first decoder, and needs the second. */
export async function pictureOfQr(text: string, { isInverted = false } = {}) {
  const color = isInverted ? { dark: '#ffffff', light: '#000000' } : undefined;
  const input = await QRCode.toBuffer(text, { scale: 7, color });
  return sharp({ create: { width: 640, height: 480, channels: 3, background: '#999' } })
    .composite([{ input }])
    .jpeg()
    .toBuffer();
}

/** Chromium's fake camera. It reads its file each time that a page opens it. */
export function fakeCamera(file: string) {
  return {
    options: {
      args: [
        '--use-fake-device-for-media-stream',
        '--use-fake-ui-for-media-stream',
        `--use-file-for-fake-video-capture=${file}`,
      ],
    },
    pointAt: async (...qr: Parameters<typeof pictureOfQr>) => writeFile(file, await pictureOfQr(...qr)),
  };
}

/** A camera that is there, and a person who says no to it. */
export const DENIED_CAMERA = {
  ...WHOLE_BROWSER,
  args: ['--use-fake-device-for-media-stream', '--deny-permission-prompts'],
};
