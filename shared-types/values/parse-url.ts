/** In place of `URL.canParse` and `URL.parse`, which iPadOS 16 lacks. */
export function parseUrl(address: string): URL | undefined {
  try {
    return new URL(address);
  } catch {
    return undefined;
  }
}

/** A stray `%` is taken as it stands. */
export function decodePathPart(escaped: string): string {
  try {
    return decodeURIComponent(escaped);
  } catch {
    return escaped;
  }
}
