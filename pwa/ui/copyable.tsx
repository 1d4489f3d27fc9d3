import { CopyRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { IconButton } from './actions.tsx';
import { copyText } from './copy-text.ts';
import { useSubmit } from './forms/use-submit.ts';
import { Code } from './text.tsx';

export function Copyable({ label, text }: { label: string; text: string }): ReactElement {
  const copying = useSubmit({
    save: () => copyText(text),
    success: `${label} copied to clipboard`,
    failure: 'Failed to copy. Select the text and copy it by hand.',
  });
  return (
    <div style={{ display: 'flex', alignItems: 'center', gap: 8 }}>
      <Code>{text}</Code>
      <IconButton label={`Copy ${label}`} icon={<CopyRegular />} onClick={() => copying.submit()} />
    </div>
  );
}
