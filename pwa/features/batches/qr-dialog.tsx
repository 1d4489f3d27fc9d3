import { Button, makeStyles, Spinner } from '@fluentui/react-components';
import { ArrowDownloadRegular } from '@fluentui/react-icons';
import QRCode from 'qrcode';
import { useEffect, useState, type ReactElement } from 'react';
import { labelUrl, QR_IMAGE_OPTIONS } from '#shared-types/batches/verify-url.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { PublicUrlNotice } from '../../domain-ui/public-url-notice.tsx';
import { NeedsPublicUrl } from '../../domain-ui/public-url-question.tsx';
import { download } from '../../ui/download.ts';
import { Modal, ModalContent, ModalFooter } from '../../ui/modal.tsx';
import { Code, Quiet } from '../../ui/text.tsx';
import { useToasts } from '../../ui/toasts.tsx';

const useStyles = makeStyles({
  figure: {
    display: 'flex',
    flexDirection: 'column',
    alignItems: 'center',
    gap: '2px',
    textAlign: 'center',
    overflowWrap: 'anywhere',
  },
  image: { width: '264px', height: '264px', imageRendering: 'pixelated' },
});

interface QrDialogProps {
  entry: BatchEntry;
  onClose(): void;
}

export function QrDialog(props: QrDialogProps): ReactElement {
  return (
    <NeedsPublicUrl onCancel={props.onClose}>
      {(url) => <QrFigure {...props} publicUrl={url} />}
    </NeedsPublicUrl>
  );
}

function QrFigure({
  entry: { batch, product },
  publicUrl,
  onClose,
}: QrDialogProps & { publicUrl: string }): ReactElement {
  const styles = useStyles();
  const toasts = useToasts();
  const address = labelUrl(publicUrl, batch.batchCode);
  const [image, setImage] = useState<string>();
  useEffect(() => {
    QRCode.toDataURL(address, { ...QR_IMAGE_OPTIONS }).then(setImage, () =>
      toasts.error('Failed to generate QR code'),
    );
  }, [address, toasts]);

  function save(dataUrl: string): void {
    const bytes = Uint8Array.from(atob(dataUrl.slice(dataUrl.indexOf(',') + 1)), (character) =>
      character.charCodeAt(0),
    );
    download(`qr-code-${batch.batchCode}.png`, new Blob([bytes], { type: 'image/png' }));
    toasts.success('QR code downloaded successfully');
  }

  return (
    <Modal title="Batch QR Code" size="small" onClose={onClose}>
      <ModalContent>
        <PublicUrlNotice />
        <div className={styles.figure}>
          {image ? (
            <img src={image} alt={`QR code for batch ${batch.batchCode}`} className={styles.image} />
          ) : (
            <Spinner className={styles.image} />
          )}
          <Code>{batch.batchCode}</Code>
          <span>{product}</span>
          <Quiet>{address}</Quiet>
        </div>
      </ModalContent>
      <ModalFooter>
        <Button
          appearance="primary"
          icon={<ArrowDownloadRegular />}
          disabledFocusable={!image}
          onClick={() => image && save(image)}
        >
          Download
        </Button>
      </ModalFooter>
    </Modal>
  );
}
