import { Button } from '@fluentui/react-components';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { useBlocker, type BlockerFunction } from 'react-router-dom';
import { Modal, ModalContent, ModalFooter } from '../modal.tsx';
import { Notice } from '../notice.tsx';
import { hasUnsavedForm, unsavedForms } from './form-element.tsx';
import { discardForms } from './use-unsaved-form.ts';

const TITLE = 'Leave without saving?';
const CONSEQUENCE = 'What you entered here has not been saved, and will be lost.';

/** A change of search or filter leaves the screen, and so its forms, in place. */
const leavesFilledForm: BlockerFunction = ({ currentLocation, nextLocation }) =>
  currentLocation.pathname !== nextLocation.pathname && hasUnsavedForm();

/** Asks before Back or a link takes a filled form away. The router allows one blocker, so this serves every form. */
export function LeaveQuestion(): ReactNode {
  const blocker = useBlocker(leavesFilledForm);
  // A form that moves on once it is saved was still on the page when it did so.
  useEffect(() => {
    if (blocker.state === 'blocked' && !hasUnsavedForm()) blocker.proceed();
  }, [blocker]);
  if (blocker.state !== 'blocked') return null;
  return (
    <Question
      key={blocker.location.key}
      onStay={() => blocker.reset()}
      onLeave={() => {
        discardForms(unsavedForms());
        blocker.proceed();
      }}
    />
  );
}

function Question({ onStay, onLeave }: { onStay(): void; onLeave(): void }): ReactElement {
  // No dialog on a dialog: an open one asks in its own footer.
  const [footer] = useState(() => document.querySelector('[data-modal-footer]'));
  const [focused] = useState(() => document.activeElement);
  useEffect(() => {
    if (!footer) return undefined;
    // The question lapses with that dialog, if it is saved or cancelled instead.
    const observer = new MutationObserver(() => !footer.isConnected && onStay());
    observer.observe(document.body, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, [footer, onStay]);

  function stay(): void {
    if (footer && focused instanceof HTMLElement) focused.focus();
    onStay();
  }

  // The safe one is first and has the focus, since a scanner presses Enter.
  const answers = (
    <>
      <Button autoFocus appearance={footer ? 'secondary' : 'primary'} onClick={stay}>
        Keep editing
      </Button>
      <Button onClick={onLeave}>Discard and leave</Button>
    </>
  );
  if (footer) {
    return createPortal(
      <div role="alert" style={{ order: -1 }}>
        <Notice intent="warning" title={TITLE} actions={answers}>
          {CONSEQUENCE}
        </Notice>
      </div>,
      footer,
    );
  }
  return (
    <Modal title={TITLE} size="small" onClose={onStay}>
      <ModalContent>{CONSEQUENCE}</ModalContent>
      <ModalFooter>{answers}</ModalFooter>
    </Modal>
  );
}
