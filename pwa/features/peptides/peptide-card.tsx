import { Button, makeStyles, tokens, typographyStyles } from '@fluentui/react-components';
import { AddRegular, DeleteRegular, EditRegular, ImageRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { deletePeptide, restorePeptide } from '#shared-types/peptides/commands.ts';
import { formatDose, productName, type Peptide } from '#shared-types/peptides/peptide.ts';
import { useLocalFileUrl } from '../../data/files.ts';
import { useTablet } from '../../data/tablet-context.ts';
import { OwnerOnly } from '../../domain-ui/owner-only.tsx';
import { UnsyncedMark } from '../../domain-ui/unsynced-mark.tsx';
import { IconButton } from '../../ui/actions.tsx';
import { useSubmit } from '../../ui/forms/use-submit.ts';
import { Surface } from '../../ui/page.tsx';
import { Code } from '../../ui/text.tsx';

const useStyles = makeStyles({
  surface: { overflow: 'hidden' },
  card: { display: 'flex', flexDirection: 'column', height: '100%' },
  picture: {
    display: 'flex',
    flexDirection: 'column',
    alignItems: 'center',
    justifyContent: 'center',
    height: '160px',
    background: tokens.colorNeutralBackground2,
    color: tokens.colorNeutralForeground3,
    '& img': { width: '100%', height: '100%', objectFit: 'contain' },
  },
  body: { flexGrow: 1, padding: '14px 16px 12px', color: tokens.colorNeutralForeground2 },
  name: {
    ...typographyStyles.subtitle2,
    fontSize: '18px',
    margin: '0 0 4px',
    color: tokens.colorNeutralForeground1,
    overflowWrap: 'anywhere',
  },
  actions: { display: 'flex', padding: '0 8px 12px 16px' },
  add: { flexGrow: 1, marginRight: '4px', paddingLeft: '8px', paddingRight: '8px', whiteSpace: 'nowrap' },
});

interface PeptideCardProps {
  peptide: Peptide;
  isUnsynced: boolean;
  onAddBatch(): void;
  onEdit(): void;
}

export function PeptideCard({ peptide, isUnsynced, onAddBatch, onEdit }: PeptideCardProps): ReactElement {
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
    <Surface className={styles.surface}>
      <article aria-label={productName(peptide)} className={styles.card}>
        <div className={styles.picture}>
          {imageUrl ? (
            <img src={imageUrl} alt={peptide.name} />
          ) : (
            <>
              <ImageRegular fontSize={32} />
              {peptide.imageFile ? 'Image not downloaded yet' : 'No image'}
            </>
          )}
        </div>
        <div className={styles.body}>
          <h2 className={styles.name}>{peptide.name}</h2>
          <div>Dose: {formatDose(peptide)}</div>
          <div>
            Prefix: <Code>{peptide.prefix}</Code>
          </div>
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
