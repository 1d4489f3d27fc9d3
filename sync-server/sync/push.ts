import type { z } from 'zod';
import { mayRun, OWNERS_ONLY } from '#shared-types/access/permission.ts';
import { COMMANDS } from '#shared-types/commands/registry.ts';
import type { PushReply, pushRequest } from '#shared-types/sync/protocol.ts';
import type { SessionState } from '../access/sessions.ts';
import { readSyncState } from '../data/sync-state.ts';
import { closeGaps } from '../recovery/replay.ts';
import type { Services } from '../services.ts';
import { applyCommands } from './apply-commands.ts';
import { authorshipOf, type Authorship } from './authorship.ts';
import { commitCommands } from './commit-commands.ts';
import { findFork } from './fork.ts';
import { redate } from './redate.ts';

export async function push(
  services: Services,
  sender: Pick<SessionState, 'device' | 'person'>,
  request: z.output<typeof pushRequest>,
): Promise<PushReply> {
  const { db, clock } = services;
  const state = await readSyncState(db);
  const fork = await findFork(db, state, request);
  if (fork) return fork;
  const receivedAt = clock().toISOString();
  const authorships = await authorshipOf(db, state, sender, request.commands);
  const commands = await redate(db, request.commands, receivedAt, request.deviceTime);
  const arrivals = commands.map((command, index) => ({
    command,
    receivedAt,
    ...(authorships[index] as Authorship),
  }));
  const results = await commitCommands(services, arrivals, async (writer, some, heldSubjects) => {
    const outcomes = await applyCommands(writer, some, {
      known: COMMANDS,
      heldSubjects,
      mayWait: (id) => !request.giveUp.includes(id),
      async objectionTo({ signer }, command, envelope) {
        if (signer.isDisabled) return 'That person is disabled';
        return (await mayRun(signer.role, command, envelope, writer.rows)) ? undefined : OWNERS_ONLY;
      },
    });
    await closeGaps(writer);
    return outcomes;
  });
  return { type: 'pushed', results };
}
