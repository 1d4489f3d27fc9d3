import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Fetch } from '#pwa/sync/server-link.ts';
import { TestTablet } from '#tests/support/test-tablet.ts';

/** A request on its way, or, once it has a reply, that reply on its way back. */
export interface Message {
  tab: Tab;
  path: string;
  init: RequestInit;
  reply?: Response;
  arrive(reply: Response): void;
  fail(): void;
}

/**
 * A tab whose every request stops in `inFlight` until the simulation moves it. Only one tab ever runs at a
 * time, and only until its next request, so a run depends on nothing but its seed.
 */
export class Tab {
  readonly tablet: TestTablet;
  isSyncing = false;
  /** The number of storage writes until one fails. Negative for never. */
  writesUntilFault = -1;
  /** Set when the network has healed: requests then go straight through. */
  direct: Fetch | undefined;
  private onPause = () => {};

  constructor(hardware: TestTablet['hardware'], inFlight: Message[]) {
    this.tablet = new TestTablet({
      ...hardware,
      now: () => hardware.now(),
      network: (path, init) =>
        this.direct?.(path, init) ??
        new Promise((arrive, reject) => {
          inFlight.push({
            tab: this,
            path,
            init,
            arrive,
            fail: () => reject(new TypeError('Failed to fetch')),
          });
          this.onPause();
        }),
    });
    this.tablet.db.use({
      stack: 'dbcore',
      create: (core) => ({
        ...core,
        table: (name) => {
          const table = core.table(name);
          return {
            ...table,
            mutate: (request) => {
              if (this.writesUntilFault-- === 0) throw new DOMException('The disk failed', 'UnknownError');
              return table.mutate(request);
            },
          };
        },
      }),
    });
  }

  /** Another tab on the same storage, which no fault strikes. */
  withoutFaults() {
    return this.tablet.openTab();
  }

  startSync() {
    return this.runUntilPaused(() => {
      this.isSyncing = true;
      void this.tablet
        .syncFully()
        .catch(() => {})
        .finally(() => {
          this.isSyncing = false;
          this.onPause();
        });
    });
  }

  /** Lets the tab go on from `resume` until it makes a request or its sync ends. */
  async runUntilPaused(resume: () => void) {
    await new Promise<void>((resolve) => {
      this.onPause = resolve;
      resume();
    });
    await nextTurn();
  }
}
