import { z } from 'zod';
import { oneOf } from '../values/fields.ts';

export const ROLES = ['owner', 'packer'] as const;
export type Role = (typeof ROLES)[number];
export const roleField = oneOf('Role', ROLES);

export const personSchema = z.object({ id: z.string().max(200), name: z.string().max(200), role: roleField });
export type Person = z.infer<typeof personSchema>;

/** Whoever signs in with the shop's own password. */
export const ADMIN_USER: Person = { id: 'admin', name: 'Admin User', role: 'owner' };

/** A tablet signs each save with the key, and forgets the key when the person leaves. */
export const signedInPerson = personSchema.extend({ signingKey: z.string() });
export type SignedInPerson = z.infer<typeof signedInPerson>;

/** A device, by its name, and who used it. */
interface Maker {
  name: string;
  person?: Pick<Person, 'id' | 'name'>;
}

/** The shop's password names nobody. */
export function personNameOf({ person }: Maker): string | null {
  return person && person.id !== ADMIN_USER.id ? person.name : null;
}

/** "Ada Sample, Tablet ABC" */
export function describeAuthor(author: Maker): string {
  return [personNameOf(author), author.name].filter(Boolean).join(', ');
}
