import { hmac } from '@noble/hashes/hmac';
import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import type { Envelope } from '../commands/command.ts';
import type { SignedInPerson } from './person.ts';

type Signed = Partial<Record<'id' | 'name' | 'at' | 'input' | 'stamps' | 'isAccepted', unknown>>;

/** Lets anyone's session carry a command to the server, which still knows who made it. */
export function signedBy({ id, name, signingKey }: SignedInPerson, envelope: Envelope): Envelope {
  return { ...envelope, author: { id, name, signature: signatureOf(signingKey, envelope) } };
}

export function signatureOf(key: string, { id, name, at, input, stamps, isAccepted }: Signed): string {
  const text = JSON.stringify([id, name, at, input, stamps, isAccepted]);
  return bytesToHex(hmac(sha256, key, text).subarray(0, 16));
}
