import { makeStyles, tokens } from '@fluentui/react-components';
import type { ReactElement, ReactNode } from 'react';
import type { Address, StoreDetails } from '#shared-types/store/store-order.ts';
import { formatMoney } from '#shared-types/values/money.ts';
import { useIsOwner } from '../../data/use-person.ts';
import { Stack } from '../../ui/page.tsx';
import { Facts } from '../../ui/text.tsx';

const useStyles = makeStyles({
  blocks: { display: 'grid', gridTemplateColumns: 'repeat(auto-fit, minmax(150px, 1fr))', gap: '12px 20px' },
  wide: { gridColumn: '1 / -1' },
  label: { margin: '0 0 2px', font: 'inherit', color: tokens.colorNeutralForeground3 },
  lines: { whiteSpace: 'pre-line', overflowWrap: 'anywhere' },
});

export function customerOf({ billing }: StoreDetails): string {
  return nameOf(billing) || 'No name given';
}

export function shippingMethodOf({ shippingLines }: StoreDetails): string {
  return joined(', ', ...shippingLines.map(({ method }) => method)) || 'Standard';
}

/** All of an order but its lines. */
export function OrderDetails({ store }: { store: StoreDetails }): ReactElement {
  const styles = useStyles();
  const { billing, shipping, customerNote } = store;
  const isOwner = useIsOwner();
  const block = (label: string, content: ReactNode, className?: string): ReactElement => (
    <div className={className}>
      <h3 className={styles.label}>{label}</h3>
      <div className={styles.lines}>{content}</div>
    </div>
  );
  return (
    <Stack>
      {isOwner && <Payment store={store} />}
      <div className={styles.blocks}>
        {customerNote && block('Customer Note', <b>{customerNote}</b>, styles.wide)}
        {block(
          isOwner ? 'Contact' : 'Phone',
          joined(' · ', billing.email, billing.phone) || 'Not given',
          styles.wide,
        )}
        {block('Billing Address', <AddressBlock address={billing} />)}
        {shipping && block('Shipping Address', <AddressBlock address={shipping} />)}
      </div>
    </Stack>
  );
}

function Payment({ store }: { store: StoreDetails }): ReactElement {
  const { currency } = store;
  const shippingCents = store.shippingLines.reduce((sum, { totalCents }) => sum + totalCents, 0);
  return (
    <Facts
      facts={{
        Total: formatMoney(store.totalCents, currency),
        'Payment Method': store.paymentMethod || 'Not given',
        'Shipping Cost': formatMoney(shippingCents, currency),
      }}
    />
  );
}

export function AddressBlock({ address }: { address: Address }): ReactElement {
  const { address1, address2, city, state, postcode, country } = address;
  const place = joined(', ', city, joined(' ', state, postcode));
  return (
    <div className={useStyles().lines}>
      {joined('\n', nameOf(address), address1, address2, place, country) || 'Not given'}
    </div>
  );
}

function nameOf({ firstName, lastName }: Address): string {
  return joined(' ', firstName, lastName);
}

function joined(separator: string, ...parts: string[]): string {
  return parts.filter((part) => part !== '').join(separator);
}
