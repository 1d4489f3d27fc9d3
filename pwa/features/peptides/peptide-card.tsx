import { Button, makeStyles, tokens, typographyStyles } from '@fluentui/react-components';
import { AddRegular, DeleteRegular, EditRegular, ImageRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { hasNoStock } from '#shared-types/inventory/product-stock.ts';
import { deletePeptide, restorePeptide } from '#shared-types/peptides/commands.ts';
import { formatDose, productName } from '#shared-types/peptides/peptide.ts';
import { useLocalFileUrl } from '../../data/files.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { OwnerOnly } from '../../domain-ui/owner-only.tsx';
import { describeDaysLeft, describePace, describeStock } from '../../domain-ui/stock-words.ts';
import { UnsyncedMark } from '../../domain-ui/unsynced-mark.tsx';
import { IconButton } from '../../ui/actions.tsx';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Surface } from '../../ui/page.tsx';
import { Tag } from '../../ui/tag.tsx';
import { Code, Quiet } from '../../ui/text.tsx';
import type { ListedProduct } from './use-peptide-list.ts';

const useStyles = makeStyles({
  card: {
    display: 'grid',
    gridTemplate: '1fr / 88px minmax(0, 1fr)',
    columnGap: '16px',
    height: '100%',
    padding: '12px',
  },
  picture: {
    display: 'flex',
    flexDirection: 'column',
    alignItems: 'center',
    justifyContent: 'center',
    height: '88px',
    overflow: 'hidden',
    borderRadius: tokens.borderRadiusLarge,
    background: tokens.colorNeutralBackground2,
    color: tokens.colorNeutralForeground3,
    fontSize: '12px',
    lineHeight: '14px',
    textAlign: 'center',
    '& img': { width: '100%', height: '100%', objectFit: 'contain' },
  },
  body: { color: tokens.colorNeutralForeground2 },
  facts: { display: 'flex', flexWrap: 'wrap', columnGap: '12px' },
  stock: { marginTop: '6px', fontWeight: tokens.fontWeightSemibold },
  name: {
    ...typographyStyles.subtitle2,
    fontSize: '18px',
    margin: '0 0 4px',
    color: tokens.colorNeutralForeground1,
    overflowWrap: 'anywhere',
  },
  actions: { display: 'flex', gridColumn: '1 / -1', marginTop: '12px' },
  add: { flexGrow: 1, marginRight: '4px', paddingLeft: '8px', paddingRight: '8px', whiteSpace: 'nowrap' },
});

interface PeptideCardProps extends ListedProduct {
  isUnsynced: boolean;
  onAddBatch(): void;
  onEdit(): void;
}

export function PeptideCard({
  peptide,
  stock,
  reorder,
  isUnsynced,
  onAddBatch,
  onEdit,
}: PeptideCardProps): ReactElement {
  const styles = useStyles();
  const tablet = useTablet();
  const imageUrl = useLocalFileUrl(peptide.imageFile);
  const undo = useSubmit({
    save: () => tablet.run(restorePeptide, { id: peptide.id }),
    success: 'Peptide restored',
    failure: 'Failed to restore peptide',
  });
  const remove = useSubmit({
    save: () => tablet.run(deletePeptide, { id: peptide.id }),
    failure: 'Failed to delete peptide',
    success: { body: 'Peptide deleted successfully', action: { label: 'Undo', run: () => undo.submit() } },
  });

  return (
    <Surface>
      <article aria-label={productName(peptide)} className={styles.card}>
        <div className={styles.picture}>
          {imageUrl ? (
            <img src={imageUrl} alt={peptide.name} />
          ) : (
            <>
              <ImageRegular fontSize={24} />
              {peptide.imageFile ? 'Image not downloaded yet' : 'No image'}
            </>
          )}
        </div>
        <div className={styles.body}>
          <h2 className={styles.name}>{peptide.name}</h2>
          <div className={styles.facts}>
            <div>Dose: {formatDose(peptide)}</div>
            <div>
              Prefix: <Code>{peptide.prefix}</Code>
            </div>
          </div>
          <div className={styles.stock}>
            {hasNoStock(stock) ? <Tag tone="caution">{describeStock(stock)}</Tag> : describeStock(stock)}
          </div>
          {reorder && (
            <div>
              <Quiet>{`${describeDaysLeft(reorder)} · ${describePace(reorder)}`}</Quiet>
            </div>
          )}
          {isUnsynced && <UnsyncedMark />}
        </div>
        <OwnerOnly>
          <div className={styles.actions}>
            <Button className={styles.add} icon={<AddRegular />} onClick={onAddBatch}>
              Add New Batch
            </Button>
            <IconButton label="Edit" icon={<EditRegular />} onClick={onEdit} />
            <IconButton label="Delete" icon={<DeleteRegular />} onClick={() => remove.submit()} />
          </div>
        </OwnerOnly>
      </article>
    </Surface>
  );
}
