import { Button } from '@fluentui/react-components';
import { useEffect, useRef, type ReactNode } from 'react';
import { Notice } from '../notice.tsx';
import type { SubmitState } from './use-submit.ts';

/** What stopped a save, with the deliberate way past it. */
export function SubmitOutcome({
  state: { stop, problem, submit, isPending },
  otherWay,
}: {
  state: SubmitState;
  /** A button under the question, for what the person may have meant instead. */
  otherWay?: ReactNode;
}): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    box.current?.scrollIntoView({ block: 'nearest' });
  }, [stop, problem]);
  if (!stop && !problem) return null;
  return (
    <div ref={box} role="alert">
      {stop ? (
        <Notice
          intent={stop.warnings.length > 0 ? 'error' : 'warning'}
          actions={
            <Button disabledFocusable={isPending} onClick={() => submit(true)}>
              {stop.warnings.length > 0 ? 'Record anyway' : 'Save anyway'}
            </Button>
          }
        >
          {[...stop.warnings, ...stop.questions].map((reason) => (
            <div key={reason}>{reason}</div>
          ))}
          {otherWay && <div style={{ margin: '8px 0' }}>{otherWay}</div>}
        </Notice>
      ) : (
        <Notice intent="error">{problem}</Notice>
      )}
    </div>
  );
}
