import { makeStyles } from '@fluentui/react-components';
import { EditRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { displayStatusOf } from '#shared-types/batches/batch-groups.ts';
import { returnedOf, type Allocation } from '#shared-types/packing/allocation.ts';
import type { LineProgress } from '#shared-types/packing/order-progress.ts';
import { isMatchFor } from '#shared-types/product-matching/match-product.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { IconButton } from '../../ui/actions.tsx';
import { Row } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Code, Quiet } from '../../ui/text.tsx';
import { PackedBy } from '../packed-by.tsx';
import { StatusBadge } from '../status-badge.tsx';
import { cautionsAmong } from './cautions.ts';
import { EditPartDialog } from './edit-part-dialog.tsx';
import { useShelf } from './shelf.ts';

const useStyles = makeStyles({
  part: { display: 'flex', alignItems: 'center', justifyContent: 'space-between', gap: '8px' },
  words: { rowGap: '2px' },
});

interface PackedPartProps {
  orderId: string;
  allocation: Allocation;
  /** The line that it counts for. An extra has none. */
  progress?: LineProgress;
}

/** The vials of one batch that are in the parcel. */
export function PackedPart({ orderId, allocation, progress }: PackedPartProps): ReactElement {
  const styles = useStyles();
  const { catalogue } = useShelf();
  const entry = catalogue.byId.get(allocation.batchId);
  const [isEditing, setEditing] = useState(false);
  // During a first sync an allocation can arrive before its batch.
  if (!entry) return <Quiet>Loading its batch…</Quiet>;
  const { batch, product } = entry;
  const isOrdered = progress && isMatchFor(progress.match, batch.peptideId);
  const expiresSoon = cautionsAmong([allocation], catalogue).some(({ reason }) => reason === 'expires soon');
  return (
    <div className={styles.part}>
      <Row className={styles.words}>
        <span>
          {allocation.quantity} × <Code>{batch.batchCode}</Code>
        </span>
        {!isOrdered && <Quiet>{product}</Quiet>}
        <Quiet>Expires {formatDate(batch.expiryDate)}</Quiet>
        {displayStatusOf(entry) !== 'approved' && <StatusBadge entry={entry} />}
        {expiresSoon && <Tag tone="caution">Expires soon</Tag>}
        {returnedOf(allocation) > 0 && <Tag>{`${returnedOf(allocation)} returned`}</Tag>}
        {progress && !isOrdered && <Tag tone="bad">Not the product ordered</Tag>}
        <PackedBy allocations={[allocation]} />
      </Row>
      <IconButton
        label={`Edit batch ${batch.batchCode}`}
        icon={<EditRegular />}
        onClick={() => setEditing(true)}
      />
      {isEditing && (
        <EditPartDialog {...{ orderId, allocation, progress, entry }} onClose={() => setEditing(false)} />
      )}
    </div>
  );
}
