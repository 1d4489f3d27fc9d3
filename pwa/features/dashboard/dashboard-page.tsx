import { makeStyles } from '@fluentui/react-components';
import { BeakerRegular, BoxCheckmarkRegular, ClockRegular, MicroscopeRegular } from '@fluentui/react-icons';
import { useMemo, type ReactElement } from 'react';
import {
  BATCH_GROUP_LABELS,
  BATCH_GROUPS,
  isInGroup,
  type BatchGroup,
} from '#shared-types/batches/batch-groups.ts';
import { counted } from '#shared-types/values/words.ts';
import { useCatalogue, type BatchEntry } from '../../data/use-catalogue.ts';
import { useSettings, useToday } from '../../data/use-settings.ts';
import { useTable } from '../../data/use-table.ts';
import { Page } from '../../ui/page.tsx';
import { PORTRAIT } from '../../ui/screen-size.ts';
import { StatCard, StatCards } from '../../ui/stat-cards.tsx';
import { ExpiringBatches } from './expiring-batches.tsx';
import { GettingStarted } from './getting-started.tsx';
import { LowStock } from './low-stock.tsx';
import { PackingChart } from './packing-chart.tsx';
import { WelcomeCard } from './welcome-card.tsx';

const useStyles = makeStyles({
  pair: {
    display: 'grid',
    gridTemplateColumns: 'repeat(2, minmax(0, 1fr))',
    gap: '16px',
    [PORTRAIT]: { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
});

export function DashboardPage(): ReactElement {
  const styles = useStyles();
  const catalogue = useCatalogue();
  const peptideCount = useTable('peptides')?.rows.length;
  const hasItems = Boolean(useTable('inventoryItems')?.rows.length);
  const areSettingsLoaded = useTable('settings') !== undefined;
  const { expiringSoonDays } = useSettings();
  const today = useToday();
  const entries = areSettingsLoaded ? catalogue?.entries : undefined;

  const groups = useMemo(() => {
    const inGroup = (group: BatchGroup): BatchEntry[] | undefined =>
      entries?.filter((entry) => isInGroup(group, entry, { today, expiringSoonDays }));
    return new Map(BATCH_GROUPS.map((group) => [group, inGroup(group)]));
  }, [entries, today, expiringSoonDays]);

  const cardOf = (group: BatchGroup): { label: string; value: number | undefined; to: string } => ({
    label: BATCH_GROUP_LABELS[group],
    value: groups.get(group)?.length,
    to: `/batches?group=${group}`,
  });

  return (
    <Page title="Dashboard">
      <StatCards>
        <StatCard
          label="Total Peptides"
          value={peptideCount}
          to="/peptides"
          icon={<BeakerRegular />}
          note="In the catalogue"
        />
        <StatCard {...cardOf('active')} icon={<BoxCheckmarkRegular />} note="Approved and in date" />
        <StatCard {...cardOf('pending-tests')} icon={<MicroscopeRegular />} note="Pending or testing" />
        <StatCard
          {...cardOf('expiring-soon')}
          icon={<ClockRegular />}
          note={`Within ${counted(expiringSoonDays, 'day')}`}
        />
      </StatCards>
      {entries && <GettingStarted entries={entries} hasPeptide={Boolean(peptideCount)} />}
      {entries && (entries.length > 0 || hasItems) && (
        <>
          <div className={styles.pair}>
            <ExpiringBatches entries={groups.get('expiring-soon') ?? []} />
            <LowStock activeBatches={groups.get('active') ?? []} />
          </div>
          {/* Drawn only now, so that reading every packing never holds up the cards. */}
          <PackingChart />
        </>
      )}
      <WelcomeCard />
    </Page>
  );
}
