import { Button, makeStyles } from '@fluentui/react-components';
import { QrCodeRegular } from '@fluentui/react-icons';
import { useRef, useState, type ReactElement } from 'react';
import { Modal, ModalContent } from '../ui/modal.tsx';
import { ScannerPanel } from './scanner-panel.tsx';
import { SCANNER_WORDS } from './scanner-words.ts';

const useStyles = makeStyles({
  // A line of its own, in a grid or in a row that wraps.
  inline: { gridColumn: '1 / -1', width: '100%', order: 1 },
});

interface ScanButtonProps {
  onScan(text: string): void;
  label?: string;
}

/** Reads one code. The camera opens in a dialog, or after the button when that is in a dialog or form already. */
export function ScanButton({ onScan, label = 'Scan' }: ScanButtonProps): ReactElement {
  const styles = useStyles();
  const button = useRef<HTMLButtonElement>(null);
  const [place, setPlace] = useState<'inline' | 'dialog'>();

  function open(): void {
    setPlace(button.current?.closest('form, [role="dialog"]') ? 'inline' : 'dialog');
  }
  function close(): void {
    setPlace(undefined);
    button.current?.focus();
  }

  const panel = <ScannerPanel onScan={onScan} onClose={close} />;
  return (
    <>
      <Button
        ref={button}
        icon={<QrCodeRegular />}
        aria-expanded={place !== undefined}
        onClick={place ? close : open}
      >
        {label}
      </Button>
      {place === 'inline' && <div className={styles.inline}>{panel}</div>}
      {place === 'dialog' && (
        <Modal title={SCANNER_WORDS.title} size="small" onClose={close}>
          <ModalContent>{panel}</ModalContent>
        </Modal>
      )}
    </>
  );
}
