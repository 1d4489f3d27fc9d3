import {
  Button,
  Menu,
  MenuList,
  MenuPopover,
  MenuTrigger,
  Tooltip,
  type ButtonProps,
} from '@fluentui/react-components';
import { MoreHorizontalRegular } from '@fluentui/react-icons';
import { memo, type MouseEvent, type ReactElement, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { APP_SCREEN } from '#shared-types/public/addresses.ts';

const TOOLTIP_DELAY_MS = 700;

export function IconButton({ label, ...props }: ButtonProps & { label: string }): ReactElement {
  return (
    <Tooltip content={label} relationship="label" showDelay={TOOLTIP_DELAY_MS}>
      <Button appearance="subtle" {...props} />
    </Tooltip>
  );
}

/** The actions of a row that do not get a button of their own. Its children are `MenuItem`s. */
export function MoreMenu({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <Menu positioning="below-end">
      <MenuTrigger disableButtonEnhancement>
        <Button appearance="subtle" aria-label={label} icon={<MoreHorizontalRegular />} />
      </MenuTrigger>
      <MenuPopover>
        <MenuList>{children}</MenuList>
      </MenuPopover>
    </Menu>
  );
}

type LinkButtonProps = Pick<ButtonProps, 'appearance' | 'icon' | 'className' | 'aria-label'> & {
  to: string;
  children?: ReactNode;
};

/** A real link that looks like a button. It reloads the page only to leave the app. */
export const LinkButton = memo(function LinkButton({ to, ...props }: LinkButtonProps): ReactElement {
  const navigate = useNavigate();
  function follow(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || !APP_SCREEN.test(new URL(to, location.href).pathname)) return;
    event.preventDefault();
    void navigate(to);
  }
  return <Button as="a" href={to} onClick={follow} {...props} />;
});

export const NEW_TAB = { target: '_blank', rel: 'noopener noreferrer' };
