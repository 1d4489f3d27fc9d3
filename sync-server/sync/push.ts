import type { z } from 'zod';
import { COMMANDS } from '#shared-types/commands/registry.ts';
import type { PushReply, pushRequest } from '#shared-types/sync/protocol.ts';
import type { Author } from '../data/history.ts';
import { readSyncState } from '../data/sync-state.ts';
import { closeGaps } from '../recovery/replay.ts';
import type { Services } from '../services.ts';
import { applyCommands } from './apply-commands.ts';
import { commitCommands } from './commit-commands.ts';
import { findFork } from './fork.ts';
import { redate } from './redate.ts';

export async function push(
  services: Services,
  author: Author,
  request: z.output<typeof pushRequest>,
): Promise<PushReply> {
  const fork = await findFork(services.db, await readSyncState(services.db), request);
  if (fork) return fork;
  const receivedAt = services.clock().toISOString();
  const commands = await redate(services.db, request.commands, receivedAt, request.deviceTime);
  const arrivals = commands.map((command) => ({ command, author, receivedAt }));
  const mayWait = (id: string): boolean => !request.giveUp.includes(id);
  const results = await commitCommands(services, arrivals, async (writer, some, heldSubjects) => {
    const outcomes = await applyCommands(writer, some, { known: COMMANDS, mayWait, heldSubjects });
    await closeGaps(writer);
    return outcomes;
  });
  return { type: 'pushed', results };
}
