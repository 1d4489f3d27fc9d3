import {
  MessageBar,
  MessageBarActions,
  MessageBarBody,
  MessageBarTitle,
  makeStyles,
  type MessageBarIntent,
} from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import { PHONE, useIsAtMost } from './screen-size.ts';

const useStyles = makeStyles({
  bar: { whiteSpace: 'normal', overflowWrap: 'anywhere', flexShrink: 0 },
  // Fluent makes these buttons small, and one of them is "Record anyway".
  actions: {
    padding: '4px 8px 4px 0',
    '& .fui-Button': { fontSize: 'inherit', fontWeight: 600 },
    [PHONE]: { marginTop: 0, marginBottom: 0 },
  },
  line: { paddingTop: '8px', paddingBottom: '8px' },
});

interface NoticeProps {
  intent?: MessageBarIntent;
  title?: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** A message that stays on the screen. */
export function Notice({ intent = 'info', title, actions, children }: NoticeProps): ReactElement {
  const styles = useStyles();
  const isStacked = useIsAtMost('phone') && actions !== undefined;
  return (
    <MessageBar intent={intent} layout={isStacked ? 'multiline' : 'singleline'} className={styles.bar}>
      <MessageBarBody className={isStacked ? undefined : styles.line}>
        {title && <MessageBarTitle>{title}</MessageBarTitle>}
        {children}
      </MessageBarBody>
      {actions && <MessageBarActions className={styles.actions}>{actions}</MessageBarActions>}
    </MessageBar>
  );
}
