import { MenuItem } from '@fluentui/react-components';
import { DocumentAddRegular, VehicleTruckRegular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { LinkButton, MoreMenu } from '../../ui/actions.tsx';
import { useIsAtMost } from '../../ui/screen-size.ts';
import { AddBatchMenu } from './add-batch-menu.tsx';

const SCREENS = [
  { label: 'Receive a delivery', to: '/batches/delivery', icon: <VehicleTruckRegular /> },
  { label: 'Add lab reports', to: '/batches/certificates', icon: <DocumentAddRegular /> },
];

/** The ways to add to the list. On a phone they keep to one line, so that batches show on the first screen. */
export function PageActions(): ReactElement {
  const navigate = useNavigate();
  const isPhone = useIsAtMost('phone');
  return (
    <>
      {!isPhone &&
        SCREENS.map(({ label, to, icon }) => (
          <LinkButton key={to} to={to} icon={icon}>
            {label}
          </LinkButton>
        ))}
      <AddBatchMenu />
      {isPhone && (
        <MoreMenu label="More ways to add">
          {SCREENS.map(({ label, to, icon }) => (
            <MenuItem key={to} icon={icon} onClick={() => void navigate(to)}>
              {label}
            </MenuItem>
          ))}
        </MoreMenu>
      )}
    </>
  );
}
