import { Button } from '@fluentui/react-components';
import { PersonSwapRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { SignInDialog } from './sign-in-dialog.tsx';

export function SwitchPerson(): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={<PersonSwapRegular />} onClick={() => setOpen(true)}>
        Switch Person
      </Button>
      {isOpen && <SignInDialog title="Switch person" onClose={() => setOpen(false)} />}
    </>
  );
}
