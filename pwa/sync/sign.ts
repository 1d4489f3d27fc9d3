import { hmac } from '@noble/hashes/hmac';
import { sha256 } from '@noble/hashes/sha2';
import type { SignedInPerson } from '#shared-types/access/person.ts';
import { signedTextOf, type Envelope } from '#shared-types/commands/command.ts';
import { toBase64 } from './base64.ts';

/** Not `crypto.subtle`, which plain HTTP lacks. */
export function signedBy({ signingKey, ...person }: SignedInPerson, envelope: Envelope): Envelope {
  const signature = toBase64(hmac(sha256, signingKey, signedTextOf(envelope)));
  return { ...envelope, author: { ...person, signature } };
}
