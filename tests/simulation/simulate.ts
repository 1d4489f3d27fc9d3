import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { isHandingOver } from '#pwa/sync/role.ts';
import { isLogWhole } from '#pwa/sync/shop-log.ts';
import { personNameOf } from '#shared-types/access/person.ts';
import { groupItems } from '#shared-types/attention/group-items.ts';
import type { Envelope } from '#shared-types/commands/command.ts';
import { restoreBackup } from '#sync-server/backup/restore-backup.ts';
import { writeBackup } from '#sync-server/backup/write-backup.ts';
import { firstRecentDay } from '#sync-server/sync/packer-scope.ts';
import { saveCheapPassword } from '#tests/support/database.ts';
import { loseDatabase } from '#tests/support/restore.ts';
import { startShop } from '#tests/support/shop.ts';
import { TestTablet } from '#tests/support/test-tablet.ts';
import {
  checkAuthorsStay,
  checkBooks,
  checkConverged,
  checkNothingLost,
  checkOwnWork,
  type Server,
} from './checks.ts';
import { Dice } from './dice.ts';
import { drain } from './drain.ts';
import { ExpectedClashes } from './expected-clashes.ts';
import { changeAccess, changeRole, DAY_MS, OWNER, PACKER, signInAs } from './people.ts';
import { saveSomething } from './save-something.ts';
import { History, vialsAdded } from './history.ts';
import {
  checkApprovals,
  checkCalmWorkIsQuiet,
  checkFailedTests,
  checkLabReports,
  checkVialsStay,
  checkWrongParcelsRing,
  restorableRows,
} from './meaning.ts';
import { Network, type Sabotage } from './network.ts';
import { Office } from './office.ts';
import { Tab } from './tab.ts';

const TABLETS = 3;
const STEPS = 130;
const YEAR_MS = 365 * DAY_MS;
/** Logs keep 90 days, and a restore from an older backup loses work. */
const MOST_DAYS = 85;
const STEP_WEIGHTS = {
  save: 68,
  startSync: 20,
  moveMessage: 76,
  syncWell: 8,
  storeOrder: 4,
  restWrite: 4,
  import: 2,
  crash: 4,
  storageFault: 2,
  endSessions: 1,
  signIn: 4,
  signOut: 1,
  switchPerson: 2,
  changeRole: 2,
  changeAccess: 1,
  acceptHeld: 3,
  passDays: 2,
  loseTablet: 1,
  backUp: 2,
  restore: 3,
};

interface Device {
  hardware: TestTablet['hardware'];
  tabs: Tab[];
  /** Who signs in on it. Undefined for the shop's password. */
  user: string | undefined;
  saved: Envelope[];
  /** Every command that its log has held. */
  logged: Set<string>;
}

export async function simulate(seed: number, sabotage?: Sabotage) {
  const dice = new Dice(seed);
  const restoreRandomness = dice.replaceSystemRandomness();
  try {
    const { server } = await startShop();
    // Left running, its upkeep would write into the next seed's database.
    return await new Simulation(dice, server, sabotage).run().finally(server.stop);
  } finally {
    restoreRandomness();
  }
}

class Simulation {
  private readonly devices: Device[] = [];
  /** How often each thing happened, so that a test can tell that the run did something. */
  private readonly tally: Record<string, number> = {};
  /** Oldest first. Each is of the history that the server has now. */
  private readonly backups: string[] = [];
  private readonly savedBy = new Map<string, string | null>();
  private daysPassed = 0;
  private readonly history: History;
  private readonly expectedClashes: ExpectedClashes;
  private readonly office: Office;
  private readonly network: Network;

  constructor(
    private readonly dice: Dice,
    private readonly server: Server,
    sabotage?: Sabotage,
  ) {
    this.history = new History(server);
    this.expectedClashes = new ExpectedClashes(server, (event) => this.count(event));
    this.office = new Office(server, dice);
    this.network = new Network({
      server,
      dice,
      history: this.history,
      sabotage,
      count: (event) => this.count(event),
    });
  }

  async run() {
    const { server, history, devices } = this;
    await this.office.open();
    while (devices.length < TABLETS) await this.syncWell(await this.addDevice(devices.length));
    await this.backUp();
    for (let step = 0; step < STEPS; step++) {
      const device = this.dice.pick(devices);
      const name = this.dice.weighted(STEP_WEIGHTS);
      const actor = (await this[name](device, this.dice.pick(device.tabs))) ?? device;
      this.count(name);
      if (name === 'save' || name === 'moveMessage' || name === 'crash') await this.inspect(actor);
    }
    for (const device of devices) await this.signIn(device);
    const hasLostWork =
      (this.tally.loseTablet ?? this.tally.signOut ?? this.tally['log cut short']) !== undefined;
    if ((await drain(server, this.network, devices, this.signIn, hasLostWork)).wasConfirmed)
      this.count('confirmed restore');

    await checkNothingLost(
      server,
      devices.flatMap(({ saved }) => saved),
      devices.flatMap(({ logged }) => [...logged]),
    );
    await checkAuthorsStay(server, this.savedBy);
    await checkBooks(server);
    await checkApprovals(server, history);
    await checkFailedTests(server, history);
    await checkLabReports(server, history);
    await checkVialsStay(server, history);
    await checkWrongParcelsRing(server);
    this.count('calm work', await checkCalmWorkIsQuiet(server, history));
    const tablets = devices.flatMap(({ tabs }) => tabs.map(({ tablet }) => tablet));
    const rows = await checkConverged(server, tablets);
    await this.checkRestoreGivesAllBack();
    expect(
      server.logLines.filter((line) => line.includes('could not be stored')),
      'commands that broke a constraint',
    ).toEqual([]);
    for (const { db } of tablets) db.close();
    return { tally: this.tally, rows };
  }

  private count(event: string, times = 1) {
    if (times > 0) this.tally[event] = (this.tally[event] ?? 0) + times;
  }

  private async addDevice(place: number) {
    const { url, time } = this.server;
    const skew = this.dice.pick([0, 0, YEAR_MS, -YEAR_MS]);
    const { hardware } = TestTablet.create(
      (path, init) => fetch(url + path, init),
      () => new Date(time.now.getTime() + skew),
    );
    const tabs = Array.from(
      { length: place === 0 ? 2 : this.dice.between(1, 2) },
      () => new Tab(hardware, this.network.inFlight),
    );
    const user = [undefined, OWNER, PACKER][place];
    const device = (this.devices[place] = { hardware, tabs, user, saved: [], logged: new Set() });
    await this.signIn(device);
    return device;
  }

  private async inspect({ tabs, saved, logged }: Device) {
    const { tablet } = this.dice.pick(tabs);
    await tablet.view.refresh();
    const { meta } = tablet.view.state.value!;
    if (isLogWhole(meta)) for (const id of this.history.pulledBy(meta)) logged.add(id);
    const since = meta.hasPackersRows
      ? (meta.cursor?.scope?.since ?? firstRecentDay(meta.syncedAt ?? '2000-01-01'))
      : '';
    if (meta.isReady)
      await checkOwnWork(tablet, saved, ({ id, at }) => this.history.held.has(id) || at < since);
  }

  async save(device: Device, { tablet }: Tab): Promise<undefined> {
    const before = await tablet.rows('allocations');
    const [ordersBefore, reportsBefore] = [await tablet.rows('orders'), await tablet.rows('labReports')];
    const { meta } = tablet.view.state.value!;
    const plan = meta.isReady && !isHandingOver(meta) && (await saveSomething(tablet, this.dice));
    if (!plan) return;
    const { envelope, warnings, questions } = plan;
    const vials = vialsAdded(before, tablet.view.table('allocations')!.rows);
    const mayClash = await this.expectedClashes.includes(tablet, envelope, ordersBefore, reportsBefore);
    this.history.noteSave(tablet, {
      id: envelope.id,
      vials,
      wasWarned: warnings.length + questions.length > 0 || mayClash,
    });
    this.savedBy.set(envelope.id, personNameOf({ name: '', person: meta.person! }));
    if (tablet.role === 'packer') this.count("packer's save");
    device.saved.push(envelope);
    this.count(envelope.name);
  }

  async acceptHeld(_: Device, tab: Tab): Promise<undefined> {
    const tablet = tab.withoutFaults();
    const [entry] = groupItems((await tablet.rows('attentionItems')).filter(({ kind }) => kind === 'held'));
    if (entry && tablet.role === 'owner' && tablet.view.state.value!.meta.isReady) {
      await tablet.acceptHeld(entry);
      this.count('accepted work');
    }
    tablet.db.close();
  }

  async startSync(_: Device, tab: Tab): Promise<undefined> {
    if (!tab.isSyncing) await tab.startSync();
  }

  async moveMessage(device: Device, idleTab: Tab): Promise<Device | undefined> {
    if (this.network.inFlight.length === 0) return this.startSync(device, idleTab);
    const ownerOf = (tab: Tab) => this.devices.find(({ tabs }) => tabs.includes(tab));
    return ownerOf(await this.network.moveMessage((tab) => ownerOf(tab) !== undefined));
  }

  async syncWell(device: Device): Promise<undefined> {
    await this.network.withGoodSignal(device.tabs[0]!, (tablet) => tablet.syncFully());
    await this.inspect(device);
  }

  storeOrder = () => this.history.noteServerWork(() => this.office.storeOrder());
  restWrite = () => this.history.noteServerWork(() => this.office.restWrite());
  import = () => this.history.noteServerWork(() => this.office.import());
  changeRole = () => this.history.noteServerWork(() => changeRole(this.server, this.dice));
  changeAccess = () => this.history.noteServerWork(() => changeAccess(this.server, this.dice));

  async passDays(): Promise<undefined> {
    const days = Math.min(this.dice.pick([1, 16, 31]), MOST_DAYS - this.daysPassed);
    this.daysPassed += days;
    this.server.time.now = new Date(this.server.time.now.getTime() + days * DAY_MS);
  }

  /** The tab stops wherever it is. Its requests may still reach the server. */
  async crash(device: Device, tab: Tab): Promise<undefined> {
    tab.tablet.db.close();
    device.tabs[device.tabs.indexOf(tab)] = new Tab(device.hardware, this.network.inFlight);
  }

  async storageFault(_: Device, tab: Tab): Promise<undefined> {
    tab.writesUntilFault = this.dice.between(0, 5);
  }

  async endSessions(): Promise<undefined> {
    await this.server.services.db('sessions').delete();
    await this.someoneSignsIn();
  }

  /** Staff soon notice, but not on every tablet at once. */
  private async someoneSignsIn() {
    for (const device of this.devices) if (this.dice.chance(70)) await this.signIn(device);
  }

  signIn = (device: Device) => this.inNewTab(device, (tablet) => signInAs(tablet, device.user));
  switchPerson = (device: Device) =>
    this.signIn(Object.assign(device, { user: this.dice.pick([undefined, OWNER, PACKER]) }));
  signOut = (device: Device) => this.inNewTab(device, (tablet) => tablet.signOut());

  private async inNewTab({ hardware }: Device, work: (tablet: TestTablet) => Promise<void>) {
    const tablet = new TestTablet(hardware);
    await work(tablet).finally(() => tablet.db.close());
  }

  /** With all that it had not sent, and its log. A new one takes its place. */
  async loseTablet(device: Device): Promise<undefined> {
    for (const { tablet } of device.tabs) tablet.db.close();
    await this.addDevice(this.devices.indexOf(device));
  }

  async backUp(): Promise<undefined> {
    const { database, services } = this.server;
    const path = join(database.dataDir, `simulation-${this.backups.length}.backup`);
    await writeBackup(services.db, createWriteStream(path), services.clock());
    this.backups.push(path);
  }

  async restore(): Promise<undefined> {
    // A tablet whose log is behind its rows knows of work that it cannot give back, and reports that gap.
    for (const device of this.devices)
      await this.inNewTab(device, async ({ db }) => {
        const { logs } = await db.readMeta();
        if (logs.some(({ position, version }) => position < version)) this.count('log cut short');
      });
    await this.restoreAnyBackup(this.dice.chance(25));
    await this.someoneSignsIn();
  }

  private async restoreAnyBackup(overwrite: boolean) {
    const { db, clock } = this.server.services;
    this.backups.length = this.dice.between(1, this.backups.length);
    if (!overwrite) await loseDatabase(this.server);
    await restoreBackup(db, this.backups.at(-1)!, { overwrite, clock });
    await saveCheapPassword(this.server.database);
  }

  private async checkRestoreGivesAllBack() {
    const before = await restorableRows(this.server);
    await this.restoreAnyBackup(false);
    const first = this.dice.pick(this.devices);
    for (const device of [first, this.dice.pick(this.devices.filter((each) => each !== first))]) {
      // One hands back its log by itself, and another after signing in.
      if (device !== first) await this.signIn(device);
      await this.network.withGoodSignal(device.tabs[0]!, (tablet) => tablet.sync.syncCommands());
      expect(await restorableRows(this.server), 'the rows after a restore').toEqual(before);
    }
  }
}
