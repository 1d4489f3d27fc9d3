import { Button } from '@fluentui/react-components';
import { ArrowDownloadRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { useUnsentWork } from '../data/use-unsent-work.ts';
import { download } from '../ui/download.ts';
import { useSubmit } from '../ui/forms/use-submit.ts';

export function SaveUnsentWork(): ReactElement {
  const unsent = useUnsentWork();
  const state = useSubmit({
    async save() {
      const file = await unsent.toFile();
      download(file.name, file);
    },
    success: {
      title: 'File ready',
      body: 'Load it on another device, under Unsent work in Settings.',
    },
    failure: 'Failed to save the unsent work',
  });
  return (
    <Button
      icon={<ArrowDownloadRegular />}
      disabled={unsent.commandCount + unsent.fileCount === 0}
      disabledFocusable={state.isPending}
      onClick={() => state.submit()}
    >
      Save Unsent Work
    </Button>
  );
}
