export function verifyPath(batchCode: string): string {
  return `/verify/${encodeURIComponent(batchCode)}`;
}

export function verifyUrl(publicUrl: string, batchCode: string): string {
  return publicUrl + verifyPath(batchCode);
}

/** What a QR code holds. All upper case fits a smaller symbol, which reads better on a curved vial. */
export function labelUrl(publicUrl: string, batchCode: string): string {
  const fitsShortForm = /^[A-Z0-9.*$:-]+$/i.test(batchCode) && new URL(publicUrl).pathname === '/';
  return fitsShortForm
    ? `${new URL(publicUrl).origin}/V/${batchCode}`.toUpperCase()
    : verifyUrl(publicUrl, batchCode);
}

/** An address that works on the shop's own network at best, so not on a customer's phone. */
export function isLocalUrl(url: string): boolean {
  const { hostname } = new URL(url);
  return (
    !hostname.includes('.') ||
    /\.(localhost|local|lan|internal|home\.arpa)$/.test(hostname) ||
    /^(127|10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+)+$/.test(hostname)
  );
}

/** For the downloadable image: whole pixels to a module, and the full quiet zone. */
export const QR_IMAGE_OPTIONS = { errorCorrectionLevel: 'M', margin: 4, scale: 16 } as const;
