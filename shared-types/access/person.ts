import { z } from 'zod';
import { oneOf } from '../values/fields.ts';

export const ROLES = ['owner', 'packer'] as const;
export type Role = (typeof ROLES)[number];
export const roleField = oneOf('Role', ROLES);

const person = z.object({ id: z.string().max(200), name: z.string().max(200), role: roleField });
export type Person = z.infer<typeof person>;

/** Whoever signs in with the shop's own password. */
export const ADMIN_USER: Person = { id: 'admin', name: 'Admin User', role: 'owner' };

/** A tablet signs each save with the key, and forgets the key when the person leaves. */
export const signedInPerson = person.extend({ signingKey: z.string() });
export type SignedInPerson = z.infer<typeof signedInPerson>;
