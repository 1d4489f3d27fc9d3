import { expect } from 'vitest';
import type { OutboxEntry } from '#pwa/sync/storage/stored-records.ts';
import { readSyncState } from '#sync-server/data/sync-state.ts';
import { signedInClient } from '#tests/support/api-client.ts';
import { allRows, type Server } from './checks.ts';
import type { Network } from './network.ts';
import type { Tab } from './tab.ts';

const MAX_ROUNDS = 12;

/** The network heals, with everyone signed in. Staff need do no more, unless work was lost with a tablet or the server. */
export async function drain<Device extends { tabs: Tab[] }>(
  server: Server,
  network: Network,
  devices: Device[],
  signIn: (device: Device) => Promise<void>,
  hasLostWork: boolean,
) {
  const syncState = () => readSyncState(server.services.db);
  async function syncUntilStill() {
    for (let round = 0, version; version !== (await syncState()).version; round++) {
      expect(round, 'rounds needed to drain').toBeLessThan(MAX_ROUNDS);
      ({ version } = await syncState());
      for (const device of devices) {
        const sync = () => network.withGoodSignal(device.tabs[0]!, (tablet) => tablet.syncFully());
        let connection = await sync();
        // A log that comes back can disable someone who has just signed in.
        if (connection === 'signed-out' || connection === 'unknown')
          connection = await signIn(device).then(sync);
        expect(connection).toBe('online');
      }
    }
  }

  for (const tab of devices.flatMap(({ tabs }) => tabs))
    await network.withGoodSignal(tab, () => Promise.resolve());
  await syncUntilStill();
  const { recovery } = await syncState();
  const wasConfirmed = recovery !== null;
  if (recovery) {
    // Rule 26: no tablet synced in the week before the backup, so no log need reach it.
    const wasIdle = recovery.anyLogFrom !== null && recovery.gaps.length === 0;
    expect(hasLostWork || wasIdle, 'a cause for the wait that is left').toBe(true);
    await (await signedInClient(server.url)).post('/api/recovery/confirm');
    await syncUntilStill();
  }
  for (const { tabs } of devices) {
    const { tablet } = tabs[0]!;
    for (
      let waits;
      (waits = Object.keys((await tablet.db.readMeta()).waits)).length > 0;
      await syncUntilStill()
    ) {
      const hasCause = hasLostWork || (await needsHeldRecord(server, await tablet.db.outbox.toArray()));
      expect(hasCause, 'a cause for commands left in an outbox').toBe(true);
      for (const id of waits) await tablet.giveUpWaiting(id);
    }
    expect(await tablet.db.outbox.count(), 'commands left in an outbox').toBe(0);
    expect(await tablet.db.uploads.where('state').notEqual('stored').count(), 'files left unsent').toBe(0);
  }
  return { wasConfirmed };
}

/** Whether one of these commands names a record that a held command would have made. */
async function needsHeldRecord(server: Server, outbox: OutboxEntry[]) {
  const held = (await allRows(server, 'attentionItems')).filter(({ kind }) => kind === 'held');
  const named = JSON.stringify(outbox.map(({ envelope }) => envelope.input));
  return held
    .map(({ refusedCommand }) => JSON.parse(refusedCommand!))
    .filter(({ name }) => /\.(create|add|record)$/.test(name))
    .some(({ input }) => named.includes(input.id) || named.includes(input.inventoryItemId ?? input.id));
}
