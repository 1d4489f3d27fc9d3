import { useState } from 'react';
import { connectionTestReply, type ConnectionRequest } from '#shared-types/store/store-connection.ts';
import { counted } from '#shared-types/values/words.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { messageOf } from '../../ui/forms/use-submit.ts';

export const CONNECTION_PATH = '/api/woocommerce/connection';

/** Longer than the server's own wait for the store. */
const TIMEOUT_MS = 65_000;

interface Finding {
  intent: 'success' | 'error';
  words: string;
}

/** The result shows in the form, where it can be read, until the form changes. */
export function useConnectionTest(values: ConnectionRequest): {
  isPending: boolean;
  finding: Finding | undefined;
  start(): void;
} {
  const { link } = useTablet();
  const [test, setTest] = useState<{ values: ConnectionRequest; finding?: Finding }>();

  async function find(): Promise<Finding> {
    try {
      const { orderCount } = await link.call(`${CONNECTION_PATH}/test`, connectionTestReply, {
        json: values,
        timeoutMs: TIMEOUT_MS,
      });
      const size = orderCount === null ? '' : ` The store has ${counted(orderCount, 'order')}.`;
      return { intent: 'success', words: `The connection works.${size}` };
    } catch (error) {
      return { intent: 'error', words: messageOf(error, 'Failed to test the store connection') };
    }
  }

  return {
    isPending: test !== undefined && !test.finding,
    finding: test?.values === values ? test.finding : undefined,
    start() {
      setTest({ values });
      void find().then((finding) => setTest({ values, finding }));
    },
  };
}
