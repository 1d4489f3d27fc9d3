/** Drawn many at a time, since each draw costs far more than its bytes. */
let pool: Iterator<number, undefined> = [].values();

/** `getRandomValues` also exists on plain HTTP, where `randomUUID` does not. */
function randomByte(): number {
  const { value } = pool.next();
  if (value !== undefined) return value;
  pool = crypto.getRandomValues(new Uint8Array(4096)).values();
  return randomByte();
}

/** Unbiased random text. */
export function randomText(alphabet: string, length: number): string {
  const limit = 256 - (256 % alphabet.length);
  let result = '';
  while (result.length < length) {
    const byte = randomByte();
    if (byte < limit) result += alphabet.charAt(byte % alphabet.length);
  }
  return result;
}

export function newId(): string {
  const hex = randomText('0123456789abcdef', 30);
  const variant = randomText('89ab', 1);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(12, 15)}-${variant}${hex.slice(15, 18)}-${hex.slice(18)}`;
}

/** 100 unguessable bits, in characters that a QR code packs tightly. */
export function newToken(): string {
  return randomText('0123456789ABCDEFGHJKMNPQRSTVWXYZ', 20);
}
