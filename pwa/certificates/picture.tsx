import { makeStyles } from '@fluentui/react-components';
import { useCallback, useState, type ReactElement } from 'react';
import { Notice } from '../ui/notice.tsx';
import { PROBLEMS } from './problems.ts';

const useStyles = makeStyles({ picture: { display: 'block', width: '100%', backgroundColor: '#fff' } });

export function Picture({ type, bytes }: { type: string; bytes: ArrayBuffer }): ReactElement {
  const styles = useStyles();
  const [isDamaged, setIsDamaged] = useState(false);
  const show = useCallback(
    (image: HTMLImageElement) => {
      const address = URL.createObjectURL(new Blob([bytes], { type }));
      image.src = address;
      return () => URL.revokeObjectURL(address);
    },
    [type, bytes],
  );
  if (isDamaged)
    return (
      <Notice intent="warning" title="This file cannot be shown.">
        {PROBLEMS.damaged}
      </Notice>
    );
  return (
    <img
      ref={show}
      className={styles.picture}
      alt="The certificate"
      decoding="async"
      onError={() => setIsDamaged(true)}
    />
  );
}
