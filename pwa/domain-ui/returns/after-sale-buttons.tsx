import { Button } from '@fluentui/react-components';
import { ArrowHookDownLeftRegular, ArrowRepeatAllRegular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { Row } from '../../ui/page.tsx';
import { ReplacementDialog } from './replacement-dialog.tsx';
import { ReturnDialog } from './return-dialog.tsx';
import type { SentOrderDialogProps } from './sent-order.ts';

export const AFTER_SALE = {
  return: { label: 'Record a return', icon: <ArrowHookDownLeftRegular />, Dialog: ReturnDialog },
  replacement: { label: 'Send a replacement', icon: <ArrowRepeatAllRegular />, Dialog: ReplacementDialog },
};
export type AfterSale = keyof typeof AFTER_SALE;

export function AfterSaleButtons(props: Omit<SentOrderDialogProps, 'onClose'>): ReactElement {
  const [open, setOpen] = useState<(typeof AFTER_SALE)[AfterSale]>();
  return (
    <Row>
      {Object.values(AFTER_SALE).map((each) => (
        <Button key={each.label} appearance="subtle" icon={each.icon} onClick={() => setOpen(each)}>
          {each.label}
        </Button>
      ))}
      {open && <open.Dialog {...props} onClose={() => setOpen(undefined)} />}
    </Row>
  );
}
