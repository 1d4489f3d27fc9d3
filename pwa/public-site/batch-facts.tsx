import type { ReactElement, ReactNode } from 'react';
import type { BatchStatus } from '#shared-types/batches/batch-fields.ts';
import type { PublicBatch } from '#shared-types/public/public-batch.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { capitalised } from '#shared-types/values/words.ts';
import { Icon } from './icons.tsx';
import type { Tone } from './layout.tsx';

const STATUS_TONES: Record<BatchStatus, Tone> = {
  pending: 'neutral',
  testing: 'caution',
  approved: 'good',
  rejected: 'bad',
  expired: 'bad',
};

export function Fact({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

/** The status and dates of a batch, as rows of a list of facts. */
export function BatchFacts({
  batch,
  expiryLabel,
}: {
  batch: PublicBatch;
  expiryLabel: string;
}): ReactElement {
  // Green beside a warning would contradict it.
  const statusTone =
    batch.status === 'approved' && batch.verdict !== 'verified' ? 'neutral' : STATUS_TONES[batch.status];
  return (
    <>
      <Fact label="Status">
        {batch.recall && <span className="tag bad">Recalled</span>}
        <span className={`tag ${statusTone}`}>{capitalised(batch.status)}</span>
      </Fact>
      <Fact label="Manufacture Date">{formatDate(batch.manufactureDate)}</Fact>
      <Fact label={expiryLabel}>
        {formatDate(batch.expiryDate)}
        {batch.isPastExpiry && <span className="tag bad">EXPIRED</span>}
      </Fact>
    </>
  );
}

export function ProductPicture({ url }: { url: string | null }): ReactElement {
  return url ? (
    <img className="picture" src={url} alt="" />
  ) : (
    <span className="picture">
      <Icon name="vial" size={44} />
    </span>
  );
}
