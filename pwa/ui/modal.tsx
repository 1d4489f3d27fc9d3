import { Button, Dialog, DialogSurface, DialogTitle, makeStyles, tokens } from '@fluentui/react-components';
import { DismissRegular } from '@fluentui/react-icons';
import type { ReactElement, ReactNode } from 'react';
import { PHONE, useIsAtMost } from './screen-size.ts';
import { useToastsAtTheTop } from './toasts.tsx';
import { useModalPage } from './use-modal-page.ts';

const WIDTHS = { small: '480px', medium: '600px', large: '800px' };

const useStyles = makeStyles({
  surface: {
    display: 'flex',
    flexDirection: 'column',
    padding: 0,
    width: 'calc(100vw - 16px)',
    maxHeight: 'calc(100dvh - 32px)',
    overflow: 'hidden',
  },
  header: {
    display: 'flex',
    alignItems: 'center',
    justifyContent: 'space-between',
    gap: '8px',
    padding: '12px 12px 4px 24px',
    overflowWrap: 'anywhere',
    order: -1,
    [PHONE]: { paddingLeft: '16px' },
  },
  content: {
    display: 'flex',
    flexDirection: 'column',
    gap: '16px',
    padding: '8px 24px 24px',
    overflowY: 'auto',
    '& > *': { flexShrink: 0 },
    [PHONE]: { padding: '8px 16px 16px' },
  },
  footer: {
    display: 'flex',
    flexDirection: 'column',
    gap: '12px',
    padding: '12px 24px',
    // Several questions at once must not push the buttons off a small screen.
    flexShrink: 0,
    maxHeight: '65dvh',
    overflowY: 'auto',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
    [PHONE]: { padding: '12px 16px' },
  },
  actions: { display: 'flex', flexWrap: 'wrap', justifyContent: 'flex-end', gap: '8px' },
});

export interface ModalProps {
  title: string;
  size?: keyof typeof WIDTHS;
  /** A stray tap outside, or Escape, then leaves it open. */
  holdsWork?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is mounted. Its children are a `ModalContent` and a `ModalFooter`. */
export function Modal({
  title,
  size = 'medium',
  holdsWork = false,
  onClose,
  children,
}: ModalProps): ReactElement {
  const styles = useStyles();
  useModalPage();
  // There its buttons are where a toast would be.
  useToastsAtTheTop(useIsAtMost('phone'));
  return (
    <Dialog open onOpenChange={() => !holdsWork && onClose()}>
      <DialogSurface className={styles.surface} style={{ maxWidth: WIDTHS[size] }}>
        {children}
        {/* Last in the document and first on the screen, so that focus starts at the first field. */}
        <div className={styles.header}>
          <DialogTitle>{title}</DialogTitle>
          <Button appearance="subtle" aria-label="Close" icon={<DismissRegular />} onClick={onClose} />
        </div>
      </DialogSurface>
    </Dialog>
  );
}

export function ModalContent({ children }: { children: ReactNode }): ReactElement {
  return <div className={useStyles().content}>{children}</div>;
}

/** Stays in view while the content scrolls. */
export function ModalFooter({ notice, children }: { notice?: ReactNode; children: ReactNode }): ReactElement {
  const styles = useStyles();
  return (
    <div data-modal-footer className={styles.footer}>
      {notice}
      <div className={styles.actions}>{children}</div>
    </div>
  );
}
