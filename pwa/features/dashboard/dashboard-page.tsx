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
import { StatCard, StatCards } from '../../ui/stat-cards.tsx';
import { DaysWork } from './days-work.tsx';
import { GettingStarted } from './getting-started.tsx';
import { WelcomeCard } from './welcome-card.tsx';

export function DashboardPage(): ReactElement {
  const catalogue = useCatalogue();
  const peptideCount = useTable('peptides')?.rows.length;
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
      {entries && (
        <>
          {/* Drawn only now, so that reading orders and packing never holds up the cards. */}
          <DaysWork entries={entries} />
          <GettingStarted entries={entries} hasPeptide={Boolean(peptideCount)} />
        </>
      )}
      <WelcomeCard />
    </Page>
  );
}
