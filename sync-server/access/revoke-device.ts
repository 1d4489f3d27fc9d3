import { setRevoked } from '#shared-types/access/commands.ts';
import { isLive } from '#shared-types/commands/row-source.ts';
import { isStorable } from '#shared-types/values/fields.ts';
import { execute } from '../data/execute.ts';
import type { Author } from '../data/history.ts';
import type { Services } from '../services.ts';
import { isRevoked } from './revocations.ts';

/** Its sessions stay, so that the device is told why it is turned away, and drops the shop's data. */
export function revokeDevice(
  services: Services,
  author: Author,
  id: string,
): Promise<{ id: string; revokedAt: string } | undefined> {
  return execute(services, author, async (writer) => {
    if (!isStorable(id) || !(await writer.trx('devices').where({ id }).first('id'))) return undefined;
    const earlier = await writer.rows.get('revocations', id);
    if (earlier && isLive(earlier)) return { id, revokedAt: earlier.createdAt };
    await writer.run(setRevoked, { id, isRevoked: true });
    return { id, revokedAt: writer.now };
  });
}

/** For a device on which someone has just given a right password. Its old sessions stay dead. */
export async function reinstateDevice(services: Services, author: Author, id: string): Promise<void> {
  if (!(await isRevoked(services.db, id))) return;
  await execute(services, author, async (writer) => {
    await writer.trx('sessions').where({ deviceId: id }).delete();
    await writer.run(setRevoked, { id, isRevoked: false });
  });
}
