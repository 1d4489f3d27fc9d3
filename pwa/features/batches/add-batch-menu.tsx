import { Menu, MenuButton, MenuItem, MenuList, MenuPopover, MenuTrigger } from '@fluentui/react-components';
import { AddRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { byNameAndDose, productName, type Peptide } from '#shared-types/peptides/peptide.ts';
import { useTable } from '../../data/use-table.ts';
import { AddBatchDialog } from '../../domain-ui/batch-form/add-batch-dialog.tsx';
import { LinkButton } from '../../ui/actions.tsx';

export function AddBatchMenu(): ReactElement {
  const peptides = useTable('peptides')?.rows.toSorted(byNameAndDose);
  const [chosen, setChosen] = useState<Peptide>();
  if (peptides?.length === 0) {
    return (
      <LinkButton to="/peptides" icon={<AddRegular />}>
        Add a peptide first
      </LinkButton>
    );
  }
  return (
    <>
      <Menu positioning={{ position: 'below', align: 'end', autoSize: true }}>
        <MenuTrigger disableButtonEnhancement>
          <MenuButton appearance="primary" icon={<AddRegular />}>
            Add New Batch
          </MenuButton>
        </MenuTrigger>
        <MenuPopover>
          <MenuList>
            {peptides?.map((peptide) => (
              <MenuItem key={peptide.id} onClick={() => setChosen(peptide)}>
                {productName(peptide)}
              </MenuItem>
            ))}
          </MenuList>
        </MenuPopover>
      </Menu>
      {chosen && <AddBatchDialog peptide={chosen} onClose={() => setChosen(undefined)} />}
    </>
  );
}
