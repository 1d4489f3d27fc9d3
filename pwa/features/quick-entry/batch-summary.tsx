import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { formatDose } from '#shared-types/peptides/peptide.ts';
import { formatDate } from '#shared-types/values/calendar-date.ts';
import { counted, formatCount } from '#shared-types/values/words.ts';
import type { BatchEntry } from '../../data/use-catalogue.ts';
import { StatusBadge } from '../../domain-ui/status-badge.tsx';
import { VerdictNotice } from '../../domain-ui/verdict-notice.tsx';
import { Facts } from '../../ui/text.tsx';

const useStyles = makeStyles({
  summary: {
    padding: '12px 16px',
    background: tokens.colorNeutralBackground2,
    borderRadius: tokens.borderRadiusLarge,
  },
});

export function BatchSummary({ entry }: { entry: BatchEntry }): ReactElement {
  const { batch, peptide, available } = entry;
  return (
    <>
      <div className={useStyles().summary}>
        <Facts
          facts={{
            Peptide: peptide.name,
            Dose: formatDose(peptide),
            Status: <StatusBadge entry={entry} />,
            Quantity: `${formatCount(available)} of ${counted(batch.quantity, 'vial')}`,
            Expiry: formatDate(batch.expiryDate),
          }}
        />
      </div>
      <VerdictNotice entry={entry} />
    </>
  );
}
