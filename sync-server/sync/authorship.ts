import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Knex } from 'knex';
import { ADMIN_USER } from '#shared-types/access/person.ts';
import { envelopeSchema, signedTextOf, type Envelope } from '#shared-types/commands/command.ts';
import { pick } from '#shared-types/values/objects.ts';
import { findAccount, personIdOf, signingKeyOf, type Account } from '../access/people.ts';
import type { SessionState } from '../access/sessions.ts';
import type { Author } from '../data/history.ts';
import type { Receipt } from '../data/writer.ts';
import type { LoggedCommand } from '../shop-log/entries.ts';
import type { ShopSecret } from '../shop-log/seal.ts';

type Sent = LoggedCommand['command'];

export interface Authorship {
  /** Whose rights it has. */
  signer: Account;
  /** Whom history names. */
  author: Author;
}

/** A command that nobody signed, or whose signature is not this shop's, has only the rights of the person who sends it. */
export async function authorshipOf(
  db: Knex,
  secret: ShopSecret,
  { device, person: sender }: Pick<SessionState, 'device' | 'person'>,
  commands: Sent[],
): Promise<Authorship[]> {
  const accounts = new Map<string, Account | undefined>([[sender.id, sender]]);

  async function signerOf(command: Sent): Promise<Account> {
    const claimed = envelopeSchema.shape.author.safeParse(command.author).data;
    if (!claimed || !isSame(signatureOf(secret, claimed, command), Buffer.from(claimed.signature, 'base64')))
      return { ...sender, name: `Sent by ${sender.name}` };
    const { id, name } = claimed;
    if (!accounts.has(id)) accounts.set(id, await findAccount(db, id));
    // A restore can lose the person, and still leave their work to be sent.
    return accounts.get(id) ?? { ...sender, id, name };
  }

  const found: Authorship[] = [];
  for (const command of commands) {
    const signer = await signerOf(command);
    const maker = (await makerOfHeld(db, command)) ?? {
      name: device.name,
      person: pick(signer, 'id', 'name'),
    };
    found.push({
      signer,
      author: { deviceId: device.id, name: maker.name, person: { ...maker.person, role: signer.role } },
    });
  }
  return found;
}

/** Work that an owner accepts stays its maker's. */
async function makerOfHeld(
  db: Knex,
  command: Sent,
): Promise<{ name: string; person: Pick<Account, 'id' | 'name'> } | undefined> {
  const id = envelopeSchema.shape.accepts.safeParse(command.accepts).data;
  const held = id && (await db<Receipt>('receipts').where({ id }).first('authorName', 'personName'));
  if (!held) return undefined;
  const name = held.personName ?? ADMIN_USER.name;
  return { name: held.authorName, person: { id: personIdOf(name), name } };
}

/** For a command that the server gives a tablet to carry. It then applies whoever sends it. */
export function signedByShop(secret: ShopSecret, envelope: Envelope): Envelope {
  return {
    ...envelope,
    author: { ...ADMIN_USER, signature: signatureOf(secret, ADMIN_USER, envelope).toString('base64') },
  };
}

function signatureOf(secret: ShopSecret, person: Pick<Account, 'id' | 'name'>, command: Sent): Buffer {
  return createHmac('sha256', signingKeyOf(secret, person)).update(signedTextOf(command)).digest();
}

function isSame(expected: Buffer, given: Buffer): boolean {
  return given.length === expected.length && timingSafeEqual(given, expected);
}
