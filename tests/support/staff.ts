import { addStaff } from '#shared-types/access/commands.ts';
import type { Role } from '#shared-types/access/person.ts';
import { personIdOf } from '#sync-server/access/people.ts';
import { PASSWORD } from './api-client.ts';
import { cheapHash } from './database.ts';
import type { Shop } from './shop.ts';

/** With the shop's password, cheaply hashed. */
export async function addPerson(server: Shop['server'], name: string, role: Role) {
  const id = personIdOf(name);
  await server.run(addStaff, { id, name, role, password: cheapHash(PASSWORD) });
  return { id, name };
}
