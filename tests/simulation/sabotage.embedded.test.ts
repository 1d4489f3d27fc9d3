import { afterEach, expect, test, vi } from 'vitest';
import { applyPages } from '#pwa/sync/apply-pages.ts';
import * as stamps from '#shared-types/commands/stamps.ts';
import { isComplete } from '#shared-types/sync/protocol.ts';
import { Writer } from '#sync-server/data/writer.ts';
import * as returnLog from '#sync-server/recovery/return-log.ts';
import * as entries from '#sync-server/shop-log/entries.ts';
import type { Sabotage } from './network.ts';
import { simulate } from './simulate.ts';

/* These test the simulation's checks, which are the same on either database. */

/** Some faults show in only one seed in a hundred. Those that are known to show them go first, to save time. */
const SABOTAGE_SEEDS = new Set([1, 18, 225, ...Array.from({ length: 40 }, (_, index) => index + 1)]);

/** With no stamps on these parts, only their values can tell of a clash. */
function stampNothingOf(isUnstamped: (part: string) => boolean) {
  const { stampedBy, including } = stamps;
  vi.spyOn(stamps, 'stampedBy').mockImplementation((id, before, parts) =>
    including(
      parts,
      stampedBy(
        id,
        before,
        parts.filter((part) => !isUnstamped(part)),
      ),
    ),
  );
}

function leaveRefusalsOutOfTheLog() {
  const settle = Reflect.get(Writer.prototype, 'settle');
  vi.spyOn(Writer.prototype, 'settle').mockImplementation(async function (this: Writer, ...given) {
    await settle.apply(this, given);
    if (this.logged.at(-1)?.refusal) this.logged.pop();
  });
}

function takeBackOnlyOwnWork() {
  const [takeBack, open] = [returnLog.returnLog, entries.openEntries];
  vi.spyOn(returnLog, 'returnLog').mockImplementation((services, checkpoint, request) => {
    const opening = vi.spyOn(entries, 'openEntries').mockImplementation((...given) =>
      open(...given).map((entry) => ({
        ...entry,
        after: [],
        commands: entry.commands.filter(({ author }) => author.deviceId === checkpoint.deviceId),
      })),
    );
    return takeBack(services, { ...checkpoint, lastLoggedId: null }, request).finally(() =>
      opening.mockRestore(),
    );
  });
}

const emptyOutboxOnPush: Sabotage = async ({ db }, path, reply) => {
  const results: { id: string }[] = path.endsWith('/push') ? ((await reply.json()).results ?? []) : [];
  if (results.length === 0) return;
  await db.outbox.filter(({ envelope }) => results.some(({ id }) => id === envelope.id)).delete();
  await db.updateMeta(({ revision }) => ({ revision: revision + 1 }));
};

const showPagesOneByOne: Sabotage = async ({ db }, path, reply) => {
  const page = path.endsWith('/pull') ? await reply.json() : {};
  const { isReady, revision } = await db.readMeta();
  if (!isReady || page.type !== 'page' || isComplete(page.cursor)) return;
  if (await applyPages(db, revision, [page])) await db.updateMeta(() => ({ isReady }));
};

const BROKEN_RULES: [string, () => Sabotage | void, RegExp][] = [
  [
    "rule 8, by judging a batch's status by its value",
    () => stampNothingOf((part) => part === 'status'),
    /an approval had seen/,
  ],
  [
    'rule 10, by trusting every total',
    () => stampNothingOf((part) => part.length > 20),
    /vials that nobody who had seen them/,
  ],
  [
    'rule 17, by emptying the outbox on a push reply',
    () => emptyOutboxOnPush,
    /shows its own work|were lost/,
  ],
  [
    'rule 18, by applying the pages of a pull one by one',
    () => showPagesOneByOne,
    /shows its own work|sum of movements/,
  ],
  ['rule 21, by leaving refusals out of the log', leaveRefusalsOutOfTheLog, /rows after a restore|were lost/],
  [
    "rule 24, by handing back only a tablet's own work",
    takeBackOnlyOwnWork,
    /rows after a restore|were lost|shows its own work/,
  ],
];

afterEach(() => void vi.restoreAllMocks());

test.each(BROKEN_RULES)(
  'the simulation catches what breaks %s',
  async (_, breakRule, complaint) => {
    const sabotage = breakRule() ?? undefined;
    // In some seeds a broken rule trips another check first, so look on for the one that guards it.
    const complaints: string[] = [];
    for (const seed of SABOTAGE_SEEDS) {
      await simulate(seed, sabotage).catch((error: Error) => complaints.push(error.message));
      if (complaints.some((message) => complaint.test(message))) break;
    }
    expect(complaints).toContainEqual(expect.stringMatching(complaint));
  },
  600_000,
);
