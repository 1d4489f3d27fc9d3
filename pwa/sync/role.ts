import type { Role } from '#shared-types/access/person.ts';
import type { Meta } from './storage/stored-records.ts';

/** An owner who signs in on a packer's tablet works as a packer until the rest of the shop has arrived. */
export function roleOf({ person, hasPackersRows }: Pick<Meta, 'person' | 'hasPackersRows'>): Role {
  return hasPackersRows ? 'packer' : (person?.role ?? 'owner');
}
