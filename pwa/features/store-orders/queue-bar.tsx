import { Button, makeStyles, Select } from '@fluentui/react-components';
import { PrintRegular, QrCodeRegular, TaskListLtrRegular } from '@fluentui/react-icons';
import { useId, useState, type ReactElement } from 'react';
import type { StoreOrder } from '#shared-types/orders/order.ts';
import { MAX_SHARES, type QueueShare } from '#shared-types/packing/shares.ts';
import { counted } from '#shared-types/values/words.ts';
import { usePackingSlips } from '../../domain-ui/packing-slip/use-packing-slips.ts';
import { benchPath } from '../../domain-ui/packing/bench-navigation.ts';
import { useShelf } from '../../domain-ui/packing/shelf.ts';
import { LinkButton } from '../../ui/actions.tsx';
import { ChoiceBar } from '../../ui/choice-bar.tsx';
import { Row } from '../../ui/page.tsx';
import { PHONE } from '../../ui/screen-size.ts';
import { Quiet } from '../../ui/text.tsx';
import { PickListDialog } from './pick-list/pick-list-dialog.tsx';
import { nextToPack, type OwnQueue } from './use-own-queue.ts';

const SHARES: QueueShare[] = Array.from({ length: MAX_SHARES }, (_, index) => index + 1).flatMap((count) =>
  Array.from({ length: count }, (_, index) => ({ number: index + 1, count })),
);

const useStyles = makeStyles({
  bar: { justifyContent: 'space-between', columnGap: '24px' },
  start: { [PHONE]: { flexGrow: 1 } },
});

interface QueueBarProps {
  queue: OwnQueue;
  shown: StoreOrder[];
  onChoose(orderIds: string[]): void;
}

/** Above the To pack queue: whose orders these are, and what to do with several at once. */
export function QueueBar({ queue, shown, onChoose }: QueueBarProps): ReactElement {
  const styles = useStyles();
  const { progressOf } = useShelf();
  const printSlips = usePackingSlips();
  const [isPicking, setPicking] = useState(false);
  const { chosen } = queue;
  const unpacked = chosen.filter(queue.needsVials);
  const next = nextToPack(queue);

  return (
    <>
      <Row className={styles.bar}>
        <ShareChoice elsewhere={queue.toPack.length - queue.inShare.length} />
        {next && (
          <LinkButton
            appearance="primary"
            className={styles.start}
            to={benchPath(next.id)}
            icon={<QrCodeRegular />}
          >
            Start scanning
          </LinkButton>
        )}
      </Row>
      <ChoiceBar shown={shown} chosen={chosen} onChoose={(orders) => onChoose(orders.map(({ id }) => id))}>
        <Button
          icon={<TaskListLtrRegular />}
          disabled={unpacked.length === 0}
          onClick={() => setPicking(true)}
        >
          Pick list
        </Button>
        <Button
          icon={<PrintRegular />}
          disabled={chosen.length === 0}
          onClick={() => printSlips(chosen.map(({ id }) => id))}
        >
          Packing slips
        </Button>
        {chosen.length > 0 && unpacked.length === 0 && (
          <Button onClick={() => onChoose([])}>Done with these</Button>
        )}
      </ChoiceBar>
      {isPicking && (
        <PickListDialog
          orders={unpacked.map((order) => ({
            orderNumber: order.orderNumber,
            progress: progressOf(order, queue.allocationsOf(order)),
          }))}
          onClose={() => setPicking(false)}
        />
      )}
    </>
  );
}

function ShareChoice({ elsewhere }: { elsewhere: number }): ReactElement {
  const { share, setShare } = useShelf();
  const id = useId();
  const labelOf = ({ number, count }: QueueShare): string =>
    count === 1 ? 'Every order' : `Share ${number} of ${count}`;
  return (
    <Row>
      <label htmlFor={id}>This tablet packs</label>
      <Select
        id={id}
        value={labelOf(share)}
        onChange={(_, { value }) => setShare(SHARES.find((each) => labelOf(each) === value) ?? share)}
      >
        {SHARES.map(labelOf).map((label) => (
          <option key={label}>{label}</option>
        ))}
      </Select>
      {share.count > 1 && (
        <Quiet>{counted(elsewhere, 'order')} in other shares. No two tablets may take the same share.</Quiet>
      )}
    </Row>
  );
}
