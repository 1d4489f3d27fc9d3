import { z } from 'zod';
import { clearItem, upsertItem } from '#shared-types/attention/state-items.ts';
import { defineCommand } from '#shared-types/commands/command.ts';
import type { Services } from '../services.ts';
import { execute, SERVER_AUTHOR } from './execute.ts';

const input = z.object({
  kind: z.enum(['disk-low', 'backup-failed', 'backup-not-copied', 'store-not-told']),
  /** Null once all is well. An item that was marked as handled comes back when its `facts` change. */
  trouble: z.object({ message: z.string(), facts: z.string() }).nullable(),
});
type Report = z.infer<typeof input>;

/** Never logged: a replay must not bring back what was once true of another machine. */
const report = defineCommand({
  name: 'server.reportState',
  title: "Report the server's state",
  input,
  logged: 'never',
  run: (tx, { kind, trouble }) =>
    trouble
      ? upsertItem(tx, {
          ...trouble,
          kind,
          table: kind === 'store-not-told' ? 'store' : 'backups',
          rowId: 'server',
          standsFor: kind,
        })
      : clearItem(tx, 'server', kind),
});

/** Brings an item about the server itself into line with what it has just found. */
export async function reportState(
  services: Services,
  kind: Report['kind'],
  trouble: Report['trouble'],
): Promise<void> {
  await execute(services, SERVER_AUTHOR, (writer) => writer.run(report, { kind, trouble }));
}
