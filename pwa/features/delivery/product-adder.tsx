import { Button, makeStyles, tokens } from '@fluentui/react-components';
import { AddRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { productName, type Peptide } from '#shared-types/peptides/peptide.ts';
import { useProductSearch } from '../../data/use-product-search.ts';
import { Row, Stack } from '../../ui/page.tsx';
import { SearchField } from '../../ui/search-field.tsx';
import { Quiet } from '../../ui/text.tsx';

const useStyles = makeStyles({
  products: { maxHeight: '232px', overflowY: 'auto', padding: '2px' },
  product: { fontWeight: tokens.fontWeightRegular, overflowWrap: 'anywhere', textAlign: 'start' },
});

interface ProductAdderProps {
  /** These are offered again only by a search, for a second lot. */
  addedIds: string[];
  onAdd(peptide: Peptide): void;
}

/** One tap, or a few letters and Enter, adds a row. */
export function ProductAdder({ addedIds, onAdd }: ProductAdderProps): ReactElement {
  const styles = useStyles();
  const [typed, setTyped] = useState('');
  const isSearching = typed.trim() !== '';
  const offered = useProductSearch(typed).filter(({ id }) => isSearching || !addedIds.includes(id));
  const [first, another] = offered;

  function add(peptide: Peptide): void {
    setTyped('');
    onAdd(peptide);
  }

  return (
    <Stack>
      <Row>
        <SearchField
          label="Add a product"
          placeholder="Add a product: tap one, or type its name..."
          value={typed}
          onChange={setTyped}
          onEnter={() => isSearching && first && !another && add(first)}
        />
      </Row>
      <Row className={styles.products}>
        {offered.map((peptide) => (
          <Button
            key={peptide.id}
            icon={<AddRegular />}
            className={styles.product}
            aria-label={`Add ${productName(peptide)}`}
            onClick={() => add(peptide)}
          >
            {productName(peptide)}
          </Button>
        ))}
        {!first && (
          <Quiet>
            {isSearching ? 'No products match your search' : 'For a second lot of a product, search for it.'}
          </Quiet>
        )}
      </Row>
    </Stack>
  );
}
