import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { AddRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { productName, type Peptide } from '#shared-types/peptides/peptide.ts';
import { useProductSearch } from '../../data/use-product-search.ts';
import { useTable } from '../../data/use-table.ts';
import { AddBatchDialog } from '../../domain-ui/batch-form/add-batch-dialog.tsx';
import { LinkButton } from '../../ui/actions.tsx';
import { Modal, ModalContent } from '../../ui/modal.tsx';
import { Row } from '../../ui/page.tsx';
import { SearchField } from '../../ui/search-field.tsx';
import { Quiet } from '../../ui/text.tsx';

const useStyles = makeStyles({
  // Of one height, so that the search box stays where it is as the list shortens.
  list: { height: '50dvh', margin: 0, padding: 0, listStyle: 'none', overflowY: 'auto' },
  product: {
    width: '100%',
    justifyContent: 'flex-start',
    textAlign: 'start',
    overflowWrap: 'anywhere',
    fontWeight: tokens.fontWeightRegular,
  },
});

export function AddBatchMenu(): ReactElement {
  const peptides = useTable('peptides')?.rows;
  const [step, setStep] = useState<'choosing' | Peptide>();
  const close = (): void => setStep(undefined);
  return (
    <>
      {peptides?.length === 0 ? (
        <LinkButton to="/peptides" icon={<AddRegular />}>
          Add a peptide first
        </LinkButton>
      ) : (
        <Button appearance="primary" icon={<AddRegular />} onClick={() => setStep('choosing')}>
          Add New Batch
        </Button>
      )}
      {step === 'choosing' ? (
        <ProductChooser onChoose={setStep} onClose={close} />
      ) : (
        step && <AddBatchDialog peptide={step} onClose={close} />
      )}
    </>
  );
}

interface ProductChooserProps {
  onChoose(peptide: Peptide): void;
  onClose(): void;
}

function ProductChooser({ onChoose, onClose }: ProductChooserProps): ReactElement {
  const styles = useStyles();
  const [typed, setTyped] = useState('');
  const found = useProductSearch(typed);
  const [first, another] = found;
  return (
    <Modal title="Choose a Product" size="small" onClose={onClose}>
      <ModalContent>
        <Row>
          <SearchField
            label="Search products"
            placeholder="Search by name, dose or prefix..."
            value={typed}
            onChange={setTyped}
            onEnter={() => first && !another && onChoose(first)}
          />
        </Row>
        <ul aria-label="Products" className={styles.list}>
          {found.map((peptide) => (
            <li key={peptide.id}>
              <Button appearance="subtle" className={styles.product} onClick={() => onChoose(peptide)}>
                {productName(peptide)}
              </Button>
            </li>
          ))}
          {!first && (
            <li>
              <Quiet>No products match your search</Quiet>
            </li>
          )}
        </ul>
      </ModalContent>
    </Modal>
  );
}
