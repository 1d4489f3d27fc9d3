import type { TestTablet } from '#tests/support/test-tablet.ts';
import type { Server } from './checks.ts';
import type { Dice } from './dice.ts';
import type { History } from './history.ts';
import type { Message, Tab } from './tab.ts';

/** Breaks a rule of sync from outside, each time a reply reaches a tab, to show that the checks notice. */
export type Sabotage = (tablet: TestTablet, path: string, reply: Response) => Promise<unknown>;

interface Parts {
  server: Server;
  dice: Dice;
  history: History;
  count(event: string): void;
  sabotage?: Sabotage;
}

/** Carries requests between the tabs and the server, badly. */
export class Network {
  readonly inFlight: Message[] = [];

  constructor(private readonly parts: Parts) {}

  /** Takes any message one hop further, so that they overtake one another, or loses or doubles it. Returns its tab. */
  async moveMessage(isAlive: (tab: Tab) => boolean) {
    const { dice, count } = this.parts;
    const [message] = this.inFlight.splice(dice.between(0, this.inFlight.length - 1), 1) as [Message];
    const { tab, path, reply } = message;

    if (dice.chance(6)) {
      count(reply ? 'lost reply' : 'lost request');
      if (isAlive(tab)) await tab.runUntilPaused(message.fail);
    } else if (!reply) {
      if (dice.chance(8)) this.sendTwice(message);
      const answered = { ...message, reply: await this.askServer(message, dice.chance(6)) };
      if (dice.chance(50)) this.inFlight.push(answered);
      else if (isAlive(tab)) await this.deliver(answered);
    } else if (isAlive(tab)) await this.deliver({ ...message, reply });
    count(path.split('/')[3] ?? 'other');
    return tab;
  }

  /** Runs `work` while the tab's requests go straight through. Any that it had under way fails first. */
  async withGoodSignal<Result>(tab: Tab, work: (tablet: TestTablet) => Promise<Result>) {
    tab.writesUntilFault = -1;
    tab.direct = async (path, init) => {
      const reply = await this.askServer({ path, init }, false);
      await this.parts.sabotage?.(tab.withoutFaults(), path, reply.clone());
      return reply;
    };
    const stuck = this.inFlight.filter((message) => message.tab === tab);
    for (const message of stuck) this.inFlight.splice(this.inFlight.indexOf(message), 1);
    if (tab.isSyncing) await tab.runUntilPaused(() => stuck.forEach(({ fail }) => fail()));
    return work(tab.tablet).finally(() => (tab.direct = undefined));
  }

  private async deliver({ tab, path, reply, arrive }: Message & { reply: Response }) {
    await this.parts.sabotage?.(tab.withoutFaults(), path, reply.clone());
    await tab.runUntilPaused(() => arrive(reply));
  }

  /** The copy comes from a tab that no device has, so its reply goes nowhere. */
  private sendTwice(message: Message) {
    this.parts.count('doubled request');
    this.inFlight.push({ ...message, tab: Object.create(message.tab) });
  }

  private async askServer({ path, init }: Pick<Message, 'path' | 'init'>, crashes: boolean) {
    const { server, dice, history, count } = this.parts;
    const { db } = server.services;
    // A first sync, which gives no `logAfter`, would have two pages under way at once, and a tab pauses for only one.
    const pageRows =
      path.endsWith('/pull') && (init.body as string).includes('logAfter') ? dice.pick([8, 30, 2000]) : 2000;
    const body = path.endsWith('/pull')
      ? JSON.stringify({ ...JSON.parse(init.body as string), pageRows })
      : init.body;
    let writesUntilCrash = crashes ? dice.between(0, 3) : -1;
    const crashInMidWrite = ({ sql }: { sql: string }) => {
      if (!/^\s*(insert|with head)/.test(sql) || writesUntilCrash-- !== 0) return;
      count('server crash');
      throw new Error('The server crashed');
    };
    db.on('query', crashInMidWrite);
    const reply = await fetch(server.url + path, { ...init, body, signal: null });
    const text = await reply.text();
    db.off('query', crashInMidWrite);
    const checkpoint = /"checkpoint":"([^"]+)"/.exec(text)?.[1];
    if (checkpoint) await history.notePage(checkpoint);
    if (text.includes('"pushed"')) history.noteResults(JSON.parse(text).results);
    if (/"dropped":\{[^}]*"orders"/.test(text)) count('dropped order');
    if (text.includes('"forked"')) count('fork');
    if (text.includes('"wait"')) count('wait');
    if (text.includes('"outcome":"refused"')) count('refusal');
    return new Response(text || null, { status: reply.status });
  }
}
