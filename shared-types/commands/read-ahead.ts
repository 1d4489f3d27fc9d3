import { groupBy } from '../values/group-by.ts';
import type { CachedSource } from './cached-source.ts';
import { envelopeSchema, type Command } from './command.ts';
import { plan } from './plan.ts';
import { COMMANDS } from './registry.ts';
import type { RowSource } from './row-source.ts';
import type { LookupField, TableName } from './tables.ts';

interface Read {
  table: TableName;
  field: LookupField<TableName> | 'id';
  value: string;
  resume: () => void;
}

/** Below this, the trial run costs more than it saves. */
const FEWEST_COMMANDS = 10;

/**
 * Fills `source` with what these commands will read, in a few bulk reads in place of thousands of single ones.
 * It finds that out by trying them all side by side and discarding the results, so no command declares its reads.
 */
export async function readAhead(
  source: CachedSource,
  envelopes: unknown[],
  commands: ReadonlyMap<string, Command> = COMMANDS,
): Promise<void> {
  if (envelopes.length < FEWEST_COMMANDS) return;
  const fetched = new Set<string>();
  let blocked: Read[] = [];
  let runningCount = 0;
  let onAllBlocked = (): void => {};
  const keyOf = ({ table, field, value }: Omit<Read, 'resume'>): string => `${table}.${field}=${value}`;

  function oneLessRunning(): void {
    if (--runningCount <= 0) onAllBlocked();
  }
  function untilFetched(read: Omit<Read, 'resume'>): Promise<void> {
    if (fetched.has(keyOf(read))) return Promise.resolve();
    return new Promise((resume) => {
      blocked.push({ ...read, resume });
      oneLessRunning();
    });
  }
  const gated: RowSource = {
    get: (table, id) => untilFetched({ table, field: 'id', value: id }).then(() => source.get(table, id)),
    findBy: (table, field, value) =>
      untilFetched({ table, field, value }).then(() => source.findBy(table, field, value)),
    all: (table) => source.all(table),
  };
  async function tryOut(queued: unknown): Promise<void> {
    const envelope = envelopeSchema.parse(queued);
    const command = commands.get(envelope.name);
    if (command) await plan(gated, command, envelope, 'sync');
  }

  // Whatever goes wrong in a trial goes wrong again in the real run, which deals with it.
  let steps = envelopes.map((queued) => (): void => void tryOut(queued).then(oneLessRunning, oneLessRunning));
  while (steps.length > 0) {
    await new Promise<void>((resolve) => {
      onAllBlocked = resolve;
      runningCount += steps.length;
      for (const step of steps) step();
    });
    const reads = blocked;
    blocked = [];
    for (const group of groupBy(reads, ({ table, field }) => `${table}.${field}`).values()) {
      const [{ table, field }] = group as [Read];
      await source.prefetch(
        table,
        field,
        group.map(({ value }) => value),
      );
    }
    for (const read of reads) fetched.add(keyOf(read));
    steps = reads.map(({ resume }) => resume);
  }
}
