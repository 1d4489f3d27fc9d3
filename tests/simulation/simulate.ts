import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { createBatch } from '#shared-types/batches/create-batch.ts';
import type { Envelope } from '#shared-types/commands/command.ts';
import { createPeptide } from '#shared-types/peptides/commands.ts';
import { newId } from '#shared-types/values/random.ts';
import { restoreBackup } from '#sync-server/backup/restore-backup.ts';
import { writeBackup } from '#sync-server/backup/write-backup.ts';
import { PASSWORD } from '#tests/support/api-client.ts';
import { aBatch, aPeptide } from '#tests/support/inputs.ts';
import { startShop, type Shop } from '#tests/support/shop.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';
import { checkBooks, checkConverged, checkNothingLost, checkOwnWork } from './checks.ts';
import { Dice } from './dice.ts';
import { saveSomething } from './generators.ts';
import { Tab, type Message } from './tab.ts';

const TABLETS = 3;
const STEPS = 130;
const MAX_DRAINING_ROUNDS = 12;
const YEAR_MS = 365 * 86_400_000;
const STEP_WEIGHTS = {
  save: 30,
  startSync: 14,
  moveMessage: 46,
  crash: 2,
  storageFault: 1,
  endSessions: 1,
  signIn: 3,
  backUp: 1,
  restore: 2,
};

/** Breaks a rule of sync from outside, each time a reply reaches a tab, to show that the checks notice. */
export type Sabotage = (tablet: TestTablet, path: string, reply: Response) => Promise<unknown>;

interface Device {
  hardware: TestTablet['hardware'];
  tabs: Tab[];
  saved: Envelope[];
}

export async function simulate(seed: number, sabotage?: Sabotage) {
  const dice = new Dice(seed);
  const restoreRandomness = dice.replaceSystemRandomness();
  try {
    return await new Simulation(dice, await startShop(), sabotage).run();
  } finally {
    restoreRandomness();
  }
}

class Simulation {
  private readonly devices: Device[] = [];
  private readonly inFlight: Message[] = [];
  /** How often each thing happened, so that a test can tell that the run did something. */
  private readonly tally: Record<string, number> = {};
  private readonly backupPath: string;

  constructor(
    private readonly dice: Dice,
    private readonly shop: Shop,
    private readonly sabotage?: Sabotage,
  ) {
    this.backupPath = join(shop.server.database.dataDir, 'simulation.backup');
  }

  async run() {
    const { server } = this.shop;
    await this.openShop();
    for (let step = 0; step < STEPS; step++) {
      const device = this.dice.pick(this.devices);
      const name = this.dice.weighted(STEP_WEIGHTS);
      const actor = (await this[name](device, this.dice.pick(device.tabs))) ?? device;
      if (name === 'save' || name === 'moveMessage' || name === 'crash')
        await checkOwnWork(this.dice.pick(actor.tabs).tablet, actor.saved);
    }
    await this.drain();

    await checkNothingLost(
      server,
      this.devices.flatMap(({ saved }) => saved),
    );
    await checkBooks(server);
    const rows = await checkConverged(
      server,
      this.devices.flatMap(({ tabs }) => tabs.map(({ tablet }) => tablet)),
    );
    expect(
      server.logLines.filter((line) => line.includes('could not be stored')),
      'commands that broke a constraint',
    ).toEqual([]);
    for (const tablet of [
      ...this.shop.tablets,
      ...this.devices.flatMap(({ tabs }) => tabs.map((tab) => tab.tablet)),
    ])
      tablet.db.close();
    return { tally: this.tally, rows };
  }

  private count(event: string) {
    this.tally[event] = (this.tally[event] ?? 0) + 1;
  }

  private async openShop() {
    const { server, addTablet } = this.shop;
    const peptide = aPeptide();
    await server.run(createPeptide, peptide);
    await server.run(createBatch, aBatch(peptide, { quantity: 10, inventoryItemId: newId() }));
    while (this.devices.length < TABLETS) {
      const { hardware } = await addTablet();
      const skew = this.dice.pick([0, 0, YEAR_MS, -YEAR_MS]);
      hardware.now = () => new Date(server.time.now.getTime() + skew);
      const tabs = Array.from(
        { length: this.devices.length === 0 ? 2 : this.dice.between(1, 2) },
        () => new Tab(hardware, this.inFlight),
      );
      this.devices.push({ hardware, tabs, saved: [] });
    }
    await this.backUp();
  }

  async save(device: Device, { tablet }: Tab): Promise<undefined> {
    const envelope = await saveSomething(tablet, this.dice);
    if (!envelope) return;
    device.saved.push(envelope);
    this.count(envelope.name);
  }

  async startSync(_: Device, tab: Tab): Promise<undefined> {
    if (!tab.isSyncing) await tab.startSync();
  }

  /** Takes any message one hop further, so that they overtake one another, or loses or doubles it. */
  async moveMessage(device: Device, idleTab: Tab): Promise<Device | undefined> {
    if (this.inFlight.length === 0) return this.startSync(device, idleTab);
    const [message] = this.inFlight.splice(this.dice.between(0, this.inFlight.length - 1), 1) as [Message];
    const { tab, path, reply } = message;
    const owner = this.devices.find(({ tabs }) => tabs.includes(tab));

    if (this.dice.chance(6)) {
      this.count(reply ? 'lost reply' : 'lost request');
      if (owner) await tab.runUntilPaused(message.fail);
    } else if (!reply) {
      if (this.dice.chance(8)) this.sendTwice(message);
      const answered = { ...message, reply: await this.askServer(message) };
      if (this.dice.chance(50)) this.inFlight.push(answered);
      else if (owner) await this.deliver(answered);
    } else if (owner) await this.deliver({ ...message, reply });
    this.count(path.split('/')[3] ?? 'other');
    return owner;
  }

  private async deliver({ tab, path, reply, arrive }: Message & { reply: Response }) {
    await this.sabotage?.(tab.withoutFaults(), path, reply.clone());
    await tab.runUntilPaused(() => arrive(reply));
  }

  /** The copy comes from a tab that no device has, so its reply goes nowhere. */
  private sendTwice(message: Message) {
    this.count('doubled request');
    this.inFlight.push({ ...message, tab: Object.create(message.tab) });
  }

  private async askServer({ path, init }: Pick<Message, 'path' | 'init'>, canCrash = true) {
    const { url, services } = this.shop.server;
    const pageRows = this.dice.pick([6, 15, 100]);
    const body = path.endsWith('/pull')
      ? JSON.stringify({ ...JSON.parse(init.body as string), pageRows })
      : init.body;
    let writesUntilCrash = canCrash && this.dice.chance(6) ? this.dice.between(0, 3) : -1;
    const crashInMidWrite = ({ sql }: { sql: string }) => {
      if (!/^\s*(insert|with head)/.test(sql) || writesUntilCrash-- !== 0) return;
      this.count('server crash');
      throw new Error('The server crashed');
    };
    services.db.on('query', crashInMidWrite);
    const reply = await fetch(url + path, { ...init, body, signal: null });
    const text = await reply.text();
    services.db.off('query', crashInMidWrite);
    if (text.includes('"forked"')) this.count('fork');
    if (text.includes('"wait"')) this.count('wait');
    if (text.includes('"outcome":"refused"')) this.count('refusal');
    return new Response(text, { status: reply.status });
  }

  /** The tab stops wherever it is. Its requests may still reach the server. */
  async crash(device: Device, tab: Tab): Promise<undefined> {
    this.count('tab crash');
    tab.tablet.db.close();
    device.tabs[device.tabs.indexOf(tab)] = new Tab(device.hardware, this.inFlight);
  }

  async storageFault(_: Device, tab: Tab): Promise<undefined> {
    this.count('storage fault');
    tab.writesUntilFault = this.dice.between(0, 5);
  }

  async endSessions(): Promise<undefined> {
    this.count('ended session');
    await this.shop.server.services.db('sessions').delete();
    await this.someoneSignsIn();
  }

  /** Staff soon notice, but not on every tablet at once. */
  private async someoneSignsIn() {
    for (const device of this.devices) if (this.dice.chance(70)) await this.signIn(device);
  }

  async signIn({ hardware }: Device): Promise<undefined> {
    const { tablet } = Object.assign(new Tab(hardware, this.inFlight), { direct: hardware.forward });
    await tablet.signIn(PASSWORD);
    tablet.db.close();
  }

  async backUp(): Promise<undefined> {
    await writeBackup(this.shop.server.services.db, createWriteStream(this.backupPath));
  }

  async restore(): Promise<undefined> {
    this.count('restore');
    await restoreBackup(this.shop.server.services.db, this.backupPath, { overwrite: true, replay: true });
    await this.someoneSignsIn();
  }

  /** The network heals and everyone signs in. From then on nobody touches a tablet. */
  private async drain() {
    for (const device of this.devices) {
      await this.signIn(device);
      for (const tab of device.tabs) {
        tab.writesUntilFault = -1;
        const stuck = this.inFlight.find((message) => message.tab === tab);
        tab.direct = async (path, init) => {
          const reply = await this.askServer({ path, init }, false);
          await this.sabotage?.(tab.withoutFaults(), path, reply.clone());
          return reply;
        };
        if (stuck) await tab.runUntilPaused(stuck.fail);
      }
    }
    const head = async () => (await this.shop.server.services.db('syncState').first()).version;
    for (let round = 0, version; version !== (await head()); round++) {
      expect(round, 'rounds needed to drain').toBeLessThan(MAX_DRAINING_ROUNDS);
      version = await head();
      for (const { tabs } of this.devices) expect(await tabs[0]?.tablet.syncFully()).toBe('online');
    }
    for (const { tabs } of this.devices) {
      const { db } = tabs[0]!.tablet;
      expect(
        (await db.outbox.toArray()).map(({ envelope }) => envelope.name),
        'commands left in an outbox',
      ).toEqual([]);
      expect(await db.uploads.where('state').notEqual('stored').count(), 'files left unsent').toBe(0);
    }
  }
}
