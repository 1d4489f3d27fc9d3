import {
  Button,
  DrawerBody,
  DrawerHeader,
  DrawerHeaderTitle,
  OverlayDrawer,
} from '@fluentui/react-components';
import { DismissRegular } from '@fluentui/react-icons';
import type { ReactElement, ReactNode } from 'react';
import { useModalPage } from './use-modal-page.ts';

interface DrawerProps {
  title: string;
  position: 'start' | 'end';
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is mounted. */
export function Drawer({ title, position, onClose, children }: DrawerProps): ReactElement {
  useModalPage();
  return (
    <OverlayDrawer
      open
      position={position}
      size={position === 'end' ? 'medium' : 'small'}
      onOpenChange={onClose}
    >
      <DrawerHeader>
        <DrawerHeaderTitle
          style={{ overflowWrap: 'anywhere' }}
          action={
            <Button appearance="subtle" aria-label="Close" icon={<DismissRegular />} onClick={onClose} />
          }
        >
          {title}
        </DrawerHeaderTitle>
      </DrawerHeader>
      <DrawerBody>{children}</DrawerBody>
    </OverlayDrawer>
  );
}
