import * as zxing from '@zxing/library';
import sharp from 'sharp';

/** The text of the QR code in a picture. Throws if there is none. */
export async function readQr(image: Buffer | string) {
  const { data, info } = await sharp(image)
    .flatten({ background: '#fff' })
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const luminance = new zxing.RGBLuminanceSource(new Uint8ClampedArray(data), info.width, info.height);
  const hints = new Map([[zxing.DecodeHintType.TRY_HARDER, true]]);
  return new zxing.QRCodeReader()
    .decode(new zxing.BinaryBitmap(new zxing.HybridBinarizer(luminance)), hints)
    .getText();
}
