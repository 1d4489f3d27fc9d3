import type { Role } from '#shared-types/access/person.ts';
import type { Meta } from './storage/stored-records.ts';

/** An owner who signs in on a packer's tablet works as a packer until the rest of the shop has arrived. */
export function roleOf({ person, hasPackersRows }: Pick<Meta, 'person' | 'hasPackersRows'>): Role {
  return hasPackersRows ? 'packer' : (person?.role ?? 'owner');
}

/** A packer has signed in, and the tablet may still hold an owner's rows or work. It shows nothing until they are gone. */
export function isHandingOver({ person, hasPackersRows }: Pick<Meta, 'person' | 'hasPackersRows'>): boolean {
  return person?.role === 'packer' && !hasPackersRows;
}
