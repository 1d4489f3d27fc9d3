import { Coordinator } from '#db/coordinator.ts';
import type { SheetKind } from '#shared-types/spreadsheets/columns.ts';
import type {
  ImportOutcome,
  ImportProgress,
  ReadingChoices,
} from '#shared-types/spreadsheets/import-protocol.ts';
import { groupBy } from '#shared-types/values/group-by.ts';
import { inChunks } from '../chunks.ts';
import { execute } from '../data/execute.ts';
import type { Author } from '../data/history.ts';
import { CachedDatabaseSource } from '../data/rows.ts';
import { Writer } from '../data/writer.ts';
import { HttpError } from '../http/errors.ts';
import type { Services } from '../services.ts';
import { Findings } from './findings.ts';
import { batchImporter } from './importers/batches.ts';
import type { Group, Importer, ImportJob } from './importers/importer.ts';
import { inventoryImporter } from './importers/inventory.ts';
import { orderImporter } from './importers/orders.ts';
import { peptideImporter } from './importers/peptides.ts';
import { BY_IMPORT } from './importers/updates.ts';
import { readRows, type FileRow } from './reading/read-rows.ts';

const IMPORTERS: { [Kind in SheetKind]: Importer<Kind> } = {
  peptides: peptideImporter,
  batches: batchImporter,
  inventory: inventoryImporter,
  orders: orderImporter,
};

/** Small enough that a tablet's sync, or a public page on the embedded database, never waits long for a commit. */
const GROUPS_PER_CHUNK = 500;
const MAX_ROWS_PER_GROUP = 1000;

interface ImportRequest<Kind extends SheetKind> {
  kind: Kind;
  bytes: Buffer;
  dryRun: boolean;
  choices: ReadingChoices;
  author: Author;
  onProgress(progress: ImportProgress): void;
}

/** Checks the whole file without the write lock, and only then saves it, a chunk to a commit. */
export async function importFile<Kind extends SheetKind>(
  services: Services,
  request: ImportRequest<Kind>,
): Promise<ImportOutcome> {
  const { kind, dryRun } = request;
  const findings = new Findings(kind);
  const rows = await readRows(request.bytes, kind, request.choices, findings);
  const question = findings.dateRefusal();
  if (question) return { refusal: question };

  const groups = groupRows(IMPORTERS[kind], rows, findings);
  const changing: Group<Kind>[] = [];
  const stored = new CachedDatabaseSource(services.db);
  let done = 0;
  for await (const chunk of inChunks(groups, GROUPS_PER_CHUNK)) {
    if (findings.hasSeenEnough) break;
    // Any chunk may name any batch, so those are read once. Orders are too many to keep.
    for (const table of ['orders', 'allocations'] as const) stored.forget(table);
    const writer = new Writer(services.db, services.clock(), request.author, stored);
    changing.push(...(await importChunk(kind, { writer, findings, isCheck: true }, chunk)));
    request.onProgress({ stage: 'checking', done: (done += chunk.length), total: groups.length });
  }
  const refusal = findings.problemRefusal();
  if (refusal) return { refusal };

  const report = findings.report(rows.length, dryRun);
  if (dryRun) return { report };
  // The shop may have moved on since the check, so the counts are of what was really saved.
  const { created, updated } = await save(services, request, changing);
  const unchanged = Math.max(0, report.created + report.updated + report.unchanged - created - updated);
  return { report: { ...report, created, updated, unchanged } };
}

function groupRows<Kind extends SheetKind>(
  importer: Importer<Kind>,
  rows: FileRow<Kind>[],
  findings: Findings,
): Group<Kind>[] {
  importer.complete?.(rows, findings);
  const byKey = groupBy(rows, (row) => importer.keyOf(row, findings));
  byKey.delete(undefined);
  return ([...byKey.values()] as Group<Kind>[]).filter((group) => {
    if (group.length <= MAX_ROWS_PER_GROUP) return true;
    findings.problem({
      row: group[0].row,
      message: `More than ${MAX_ROWS_PER_GROUP} rows are about the same record as this one.`,
    });
    return false;
  });
}

/** Returns the groups that changed anything. */
async function importChunk<Kind extends SheetKind>(
  kind: Kind,
  job: ImportJob,
  groups: Group<Kind>[],
): Promise<Group<Kind>[]> {
  const importGroup = await IMPORTERS[kind].prepare(job, groups);
  const changeCount = (): number => job.writer.receipts.length + job.findings.counts.created;
  const changing: Group<Kind>[] = [];
  for (const group of groups) {
    const before = changeCount();
    await importGroup(group);
    if (changeCount() > before) changing.push(group);
  }
  return changing;
}

async function save<Kind extends SheetKind>(
  services: Services,
  { kind, author, onProgress }: ImportRequest<Kind>,
  groups: Group<Kind>[],
): Promise<Findings['counts']> {
  const findings = new Findings(kind);
  const ordered = [...groupBy(groups, (group) => IMPORTERS[kind].sharedRowOf?.(group)).values()].flat();
  let done = 0;
  for await (const chunk of inChunks(ordered, GROUPS_PER_CHUNK)) {
    await execute(services, { ...author, name: author.name + BY_IMPORT }, async (writer) => {
      await importChunk(kind, { writer, findings, isCheck: false }, chunk);
      if (findings.problemCount === 0) return;
      const message = `The shop's records changed during the import, which stopped part of the way. What it had done is saved. Run it again to see the cause and finish.`;
      throw new HttpError(409, 'import_interrupted', message);
    });
    onProgress({ stage: 'saving', done: (done += chunk.length), total: groups.length });
    await Coordinator.of(services.db).giveWay(services.db);
  }
  return findings.counts;
}
