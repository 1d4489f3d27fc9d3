import { Button } from '@fluentui/react-components';
import type { ReactNode } from 'react';
import type { ServerReply } from '../data/use-server-reply.ts';
import { Notice } from '../ui/notice.tsx';

/** Why something that needs a connection cannot be shown. */
export function ServerProblem({ reply }: { reply: ServerReply<unknown> }): ReactNode {
  return (
    reply.problem && (
      <Notice intent="warning" actions={<Button onClick={reply.reload}>Try Again</Button>}>
        {reply.problem}
      </Notice>
    )
  );
}
