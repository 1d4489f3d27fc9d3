import { Button, makeStyles, Skeleton, SkeletonItem } from '@fluentui/react-components';
import { AddRegular, BeakerRegular, DismissRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import type { Peptide } from '#shared-types/peptides/peptide.ts';
import { storeStatus } from '#shared-types/store/store-status.ts';
import { counted } from '#shared-types/values/words.ts';
import { useIsOwner } from '../../data/use-person.ts';
import { useServerReply } from '../../data/use-server-reply.ts';
import { useTable } from '../../data/use-table.ts';
import { AddBatchDialog } from '../../domain-ui/batch-form/add-batch-dialog.tsx';
import { OwnerOnly } from '../../domain-ui/owner-only.tsx';
import { LinkButton } from '../../ui/actions.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Page, Row, Surface } from '../../ui/page.tsx';
import { SearchField } from '../../ui/search-field.tsx';
import { PeptideCard } from './peptide-card.tsx';
import { PeptideDialog } from './peptide-dialog.tsx';
import { usePeptideList } from './use-peptide-list.ts';

const SKELETON_CARDS = 6;

const useStyles = makeStyles({
  grid: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fill, minmax(min(320px, 100%), 1fr))',
    gap: '12px',
  },
  skeleton: { height: '160px', borderRadius: '8px' },
});

type OpenDialog = { kind: 'add' } | { kind: 'edit' | 'add-batch'; peptide: Peptide };

export function PeptidesPage(): ReactElement {
  const styles = useStyles();
  const isOwner = useIsOwner();
  const table = useTable('peptides');
  const { products, search, setSearch, groupLabel, showAll } = usePeptideList();
  const isEmpty = table?.rows.length === 0;
  const [dialog, setDialog] = useState<OpenDialog>();
  const close = (): void => setDialog(undefined);
  const add = (): void => setDialog({ kind: 'add' });
  const hasStore = useServerReply('/api/woocommerce/status', storeStatus).lastValue?.isConnected;
  const fromStore = hasStore && <LinkButton to="/peptides/from-store">Bring the catalogue in</LinkButton>;

  return (
    <Page
      title="Peptide Database"
      subtitle={products && !isEmpty && counted(products.length, 'product')}
      actions={
        isOwner && (
          <>
            {!isEmpty && fromStore}
            <Button appearance="primary" icon={<AddRegular />} onClick={add}>
              Add New Peptide
            </Button>
          </>
        )
      }
    >
      {!isEmpty && (
        <Row>
          <SearchField
            label="Search peptides"
            placeholder="Search by name, dose or prefix..."
            value={search}
            onChange={setSearch}
          />
          {groupLabel && (
            <Button icon={<DismissRegular />} iconPosition="after" onClick={showAll}>
              Only: {groupLabel}
            </Button>
          )}
        </Row>
      )}
      {!products ? (
        <Skeleton aria-label="Loading peptides" className={styles.grid}>
          {Array.from({ length: SKELETON_CARDS }, (_, index) => (
            <SkeletonItem key={index} className={styles.skeleton} />
          ))}
        </Skeleton>
      ) : isEmpty ? (
        <Surface>
          <EmptyState
            icon={<BeakerRegular />}
            title="No peptides found"
            hint={
              isOwner
                ? 'Get started by adding your first peptide to the database.'
                : 'Peptides will appear here once an owner adds them.'
            }
          >
            <OwnerOnly>
              {fromStore}
              <Button onClick={add}>Add First Peptide</Button>
            </OwnerOnly>
          </EmptyState>
        </Surface>
      ) : products.length === 0 ? (
        <Surface>
          <EmptyState
            icon={<BeakerRegular />}
            title="No peptides found"
            hint="Try adjusting your search criteria."
          />
        </Surface>
      ) : (
        <div className={styles.grid}>
          {products.map(({ peptide, stock, reorder }) => (
            <PeptideCard
              key={peptide.id}
              {...{ peptide, stock, reorder }}
              isUnsynced={table?.isUnsynced(peptide.id) ?? false}
              onAddBatch={() => setDialog({ kind: 'add-batch', peptide })}
              onEdit={() => setDialog({ kind: 'edit', peptide })}
            />
          ))}
        </div>
      )}
      {dialog?.kind === 'add' && <PeptideDialog onClose={close} />}
      {dialog?.kind === 'edit' && <PeptideDialog peptide={dialog.peptide} onClose={close} />}
      {dialog?.kind === 'add-batch' && <AddBatchDialog peptide={dialog.peptide} onClose={close} />}
    </Page>
  );
}
