import { makeStyles, tokens } from '@fluentui/react-components';
import { CloudArrowUpRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';

const useStyles = makeStyles({
  mark: {
    display: 'flex',
    alignItems: 'center',
    gap: '4px',
    fontSize: '12px',
    lineHeight: '16px',
    fontWeight: 400,
    color: tokens.colorNeutralForeground3,
  },
});

export function UnsyncedMark(): ReactElement {
  return (
    <span className={useStyles().mark}>
      <CloudArrowUpRegular fontSize={14} />
      Not synced yet
    </span>
  );
}
