export function slipPath(token: string): string {
  return `/o/${token}`;
}

/** What the QR code of a packing slip holds. All upper case fits a smaller symbol. */
export function slipUrl(publicUrl: string, token: string): string {
  const { origin, pathname } = new URL(publicUrl);
  return pathname === '/' ? (origin + slipPath(token)).toUpperCase() : publicUrl + slipPath(token);
}

/** The token in a slip's address, on any host and in any letter case. */
export function slipTokenIn(scanned: string): string | undefined {
  return /\/o\/([0-9a-z]{20})\/?(?:[?#]|$)/i.exec(scanned.trim())?.[1]?.toUpperCase();
}
