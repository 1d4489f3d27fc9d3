import { Button, Checkbox, makeStyles, tokens } from '@fluentui/react-components';
import { PrintRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import type { OrderProgress } from '#shared-types/packing/order-progress.ts';
import { pickListOf } from '#shared-types/packing/pick-list.ts';
import { useToday } from '../../../data/use-settings.ts';
import { useShelf } from '../../../domain-ui/packing/shelf.ts';
import { VialsToTake } from '../../../domain-ui/packing/vials-to-take.tsx';
import { cautionAboutText } from '../../../domain-ui/printing/unprintable.ts';
import { download } from '../../../ui/download.ts';
import { useSubmit } from '../../../ui/forms/use-submit.ts';
import { Modal, ModalContent, ModalFooter } from '../../../ui/modal.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Quiet } from '../../../ui/text.tsx';
import { useToasts } from '../../../ui/toasts.tsx';
import { describeGap, summaryOf } from './pick-list-words.ts';

const useStyles = makeStyles({
  list: { margin: 0, padding: 0, listStyle: 'none' },
  pick: {
    display: 'flex',
    alignItems: 'center',
    justifyContent: 'space-between',
    gap: '8px',
    padding: '6px 0',
    borderTop: `1px solid ${tokens.colorNeutralStroke2}`,
    overflowWrap: 'anywhere',
  },
});

interface PickListDialogProps {
  /** Those that still need vials, oldest first. */
  orders: { orderNumber: string; progress: OrderProgress }[];
  onClose(): void;
}

/** One walk along the shelves, for several orders. It records nothing. */
export function PickListDialog({ orders, onClose }: PickListDialogProps): ReactElement {
  const styles = useStyles();
  const today = useToday();
  const toasts = useToasts();
  const [hasTicks, setHasTicks] = useState(false);
  const list = pickListOf(orders, useShelf().stockOf);
  const print = useSubmit({
    async save() {
      const [{ makePickList }, faces] = await Promise.all([
        import('./pick-list-pdf.ts'),
        import('../../../domain-ui/printing/load-typefaces.ts').then(({ loadTypefaces }) => loadTypefaces()),
      ]);
      const numbers = orders.map(({ orderNumber }) => orderNumber);
      const { pdf, unprintable } = await makePickList(list, numbers, today, faces);
      download(`pick-list-${today}.pdf`, pdf);
      const caution = cautionAboutText(unprintable);
      toasts.success(caution ?? 'Pick list downloaded', { isCaution: caution !== undefined });
    },
    failure: 'Failed to make the pick list',
  });

  return (
    <Modal title="Pick list" holdsWork={hasTicks} onClose={onClose}>
      <ModalContent>
        <Quiet>{summaryOf(list, orders.length)}</Quiet>
        {list.gaps.length > 0 && (
          <Notice intent="warning">
            {list.gaps.map((gap, index) => (
              <div key={index}>{describeGap(gap)}</div>
            ))}
          </Notice>
        )}
        <ul aria-label="Batches to fetch" className={styles.list}>
          {list.picks.map(({ entry, vials }) => (
            <li key={entry.batch.id} className={styles.pick}>
              <VialsToTake withProduct {...{ entry, vials }} />
              <Checkbox
                size="large"
                aria-label={`Fetched ${entry.batch.batchCode}`}
                onChange={() => setHasTicks(true)}
              />
            </li>
          ))}
        </ul>
      </ModalContent>
      <ModalFooter>
        <Button icon={<PrintRegular />} disabledFocusable={print.isPending} onClick={() => print.submit()}>
          Download PDF
        </Button>
        <Button appearance="primary" onClick={onClose}>
          Done
        </Button>
      </ModalFooter>
    </Modal>
  );
}
