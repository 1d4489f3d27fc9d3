import { useState } from 'react';
import type { z } from 'zod';
import { importReply, syncAssignmentsReply } from '#shared-types/store/store-connection.ts';
import { useTablet, type Tablet } from '../../data/tablet-context.ts';
import { messageOf } from '../../ui/forms/use-submit.ts';
import { useToasts } from '../../ui/toasts.tsx';

/** The first fetch of a large store takes minutes. */
const TIMEOUT_MS = 15 * 60_000;

const NOT_SYNCED: Record<string, string | undefined> = {
  offline: 'This needs a connection, and this device is offline. Everything else here works without one.',
  'signed-out': 'Sign in again first.',
};

async function ask<Reply extends z.ZodType>(
  tablet: Tablet,
  call: string,
  reply: Reply,
): Promise<z.output<Reply>> {
  return tablet.link.call(`/api/woocommerce/${call}`, reply, { method: 'POST', timeoutMs: TIMEOUT_MS });
}

const CALLS = {
  import: {
    title: 'Import Complete',
    failure: 'Failed to import orders from WooCommerce',
    async run(tablet: Tablet): Promise<string> {
      const { imported, skipped } = await ask(tablet, 'import-completed-orders', importReply);
      return `${imported} new orders imported, ${skipped} existing orders skipped`;
    },
  },
  sync: {
    title: 'Sync Complete',
    failure: 'Failed to sync batch assignments from WooCommerce',
    async run(tablet: Tablet): Promise<string> {
      const { synced } = await ask(tablet, 'sync-batch-assignments', syncAssignmentsReply);
      return `${synced} batch assignments synced from WooCommerce orders`;
    },
  },
};
type CallName = keyof typeof CALLS;

export interface StoreCalls {
  running: CallName | undefined;
  /** Why the last call failed. `isAboutStore` if the server was reached, so that Settings is the place to look. */
  problem: { title: string; cause: string; isAboutStore: boolean } | undefined;
  start(name: CallName): void;
  dismissProblem(): void;
}

export function useStoreCalls(): StoreCalls {
  const tablet = useTablet();
  const toasts = useToasts();
  const [running, setRunning] = useState<CallName>();
  const [problem, setProblem] = useState<StoreCalls['problem']>();

  async function run(name: CallName): Promise<void> {
    const { title, failure } = CALLS[name];
    setRunning(name);
    setProblem(undefined);
    try {
      // The server can match only the orders and batches that it has been sent.
      const obstacle = NOT_SYNCED[await tablet.sync.syncCommands()];
      if (obstacle) throw new Error(obstacle);
      const outcome = await CALLS[name].run(tablet);
      await tablet.sync.syncCommands();
      await tablet.view.refresh();
      toasts.success(outcome, { title });
    } catch (error) {
      const cause = messageOf(error, 'Please try again.');
      setProblem({ title: failure, cause, isAboutStore: error instanceof Error && 'status' in error });
      toasts.error(failure);
    } finally {
      setRunning(undefined);
    }
  }

  return { running, problem, start: (name) => void run(name), dismissProblem: () => setProblem(undefined) };
}
