import { createHash, createHmac } from 'node:crypto';
import type { Knex } from 'knex';
import { ADMIN_USER, type Person, type SignedInPerson } from '#shared-types/access/person.ts';
import { matchKeyOf } from '#shared-types/values/invisible-characters.ts';
import { databaseSource } from '../data/rows.ts';
import type { ShopSecret } from '../shop-log/seal.ts';

export interface Account extends Person {
  isDisabled: boolean;
}

/** Names never change, and one name is one person on every copy of the shop. No name means the shop's password. */
export function personIdOf(name = ''): string {
  const key = matchKeyOf(name).replace(/\s+/g, ' ');
  if (key === '' || key === matchKeyOf(ADMIN_USER.name)) return ADMIN_USER.id;
  return createHash('sha256').update(key).digest('hex').slice(0, 20);
}

export async function findAccount(db: Knex, id: string): Promise<Account | undefined> {
  if (id === ADMIN_USER.id) return { ...ADMIN_USER, isDisabled: false };
  const member = await databaseSource(db).get('staff', id);
  return member && { id, name: member.name, role: member.role, isDisabled: member.isDisabled };
}

/** Every backup holds the secret, so work that was signed before a restore keeps its author. */
export function signingKeyOf({ slipSecret }: ShopSecret, { id, name }: Pick<Person, 'id' | 'name'>): string {
  return createHmac('sha256', slipSecret)
    .update(JSON.stringify(['work of', id, name]))
    .digest('base64url');
}

export function withSigningKey(secret: ShopSecret, { id, name, role }: Person): SignedInPerson {
  return { id, name, role, signingKey: signingKeyOf(secret, { id, name }) };
}
