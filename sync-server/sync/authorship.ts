import { createHmac, timingSafeEqual } from 'node:crypto';
import type { Knex } from 'knex';
import { envelopeSchema, signedTextOf } from '#shared-types/commands/command.ts';
import { findAccount, signingKeyOf, type Account } from '../access/people.ts';
import type { LoggedCommand } from '../shop-log/entries.ts';
import type { ShopSecret } from '../shop-log/seal.ts';

/**
 * Who made each command, with the role that they have now. A command that nobody signed, or whose signature is not
 * this shop's, has only the rights of the person who sends it.
 */
export async function authorsOf(
  db: Knex,
  secret: ShopSecret,
  sender: Account,
  commands: LoggedCommand['command'][],
): Promise<Account[]> {
  const accounts = new Map<string, Account | undefined>([[sender.id, sender]]);
  const authors: Account[] = [];
  for (const command of commands) {
    const claimed = envelopeSchema.shape.author.safeParse(command.author).data;
    if (!claimed || !isSignedWith(signingKeyOf(secret, claimed), command, claimed.signature)) {
      authors.push({ ...sender, name: `Sent by ${sender.name}` });
      continue;
    }
    const { id, name } = claimed;
    if (!accounts.has(id)) accounts.set(id, await findAccount(db, id));
    // A restore can lose the person, and still leave their work to be sent.
    authors.push(accounts.get(id) ?? { ...sender, id, name });
  }
  return authors;
}

function isSignedWith(key: string, command: LoggedCommand['command'], signature: string): boolean {
  const expected = createHmac('sha256', key).update(signedTextOf(command)).digest();
  const given = Buffer.from(signature, 'base64');
  return given.length === expected.length && timingSafeEqual(given, expected);
}
