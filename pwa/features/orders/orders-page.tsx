import { Button, ProgressBar } from '@fluentui/react-components';
import {
  AddRegular,
  ArrowDownloadRegular,
  ArrowSyncRegular,
  DismissRegular,
  ReceiptRegular,
} from '@fluentui/react-icons';
import { useCallback, useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { isLive } from '#shared-types/commands/row-source.ts';
import { counted } from '#shared-types/values/words.ts';
import { useCatalogue } from '../../data/use-catalogue.ts';
import { useIsOwner } from '../../data/use-person.ts';
import { OwnerOnly } from '../../domain-ui/owner-only.tsx';
import { RecentOnly } from '../../domain-ui/recent-only.tsx';
import { ReplacementDialog } from '../../domain-ui/returns/replacement-dialog.tsx';
import { ReturnDialog } from '../../domain-ui/returns/return-dialog.tsx';
import { LinkButton } from '../../ui/actions.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Page, Row } from '../../ui/page.tsx';
import { SearchField } from '../../ui/search-field.tsx';
import { AddOrderDialog } from './add-order-dialog.tsx';
import { DeleteOrderDialog } from './delete-order-dialog.tsx';
import { EditOrderDialog } from './edit-order-dialog.tsx';
import type { OrderDialog } from './order-actions.tsx';
import { OrderCoasDialog } from './order-coas-dialog.tsx';
import type { OrderEntry } from './order-entry.ts';
import { OrderSummary } from './order-summary.tsx';
import { OrderTable } from './order-table.tsx';
import { useOrderList, type OrderList } from './use-order-list.ts';
import { useStoreCalls, type StoreCalls } from './use-store-calls.ts';

const MAX_UNLISTED_LINKS = 3;

export function OrdersPage(): ReactElement {
  const catalogue = useCatalogue();
  const list = useOrderList(catalogue);
  const store = useStoreCalls();
  const isOwner = useIsOwner();
  const [dialog, setDialog] = useState<{ kind: OrderDialog | 'add'; opened?: OrderEntry }>();
  const open = useCallback((kind: OrderDialog, opened: OrderEntry) => setDialog({ kind, opened }), []);
  const close = (): void => setDialog(undefined);
  const [all, opened] = [list.all?.ascending, dialog?.opened];
  // Live, so that nobody deletes an order without seeing a batch that has just arrived.
  const entry = useMemo(
    () => opened && (all?.find(({ order }) => order.id === opened.order.id) ?? opened),
    [all, opened],
  );
  const isBusy = store.running !== undefined;
  const isOnlyUnlisted = list.shown?.length === 0 && list.unlisted.orders.length > 0;

  return (
    <Page
      title="Orders & COA Management"
      actions={
        <>
          <OwnerOnly>
            <Button
              icon={<ArrowDownloadRegular />}
              disabledFocusable={isBusy}
              onClick={() => store.start('import')}
            >
              {store.running === 'import' ? 'Importing...' : 'Import New Orders'}
            </Button>
            <Button
              icon={<ArrowSyncRegular />}
              disabledFocusable={isBusy}
              onClick={() => store.start('sync')}
            >
              {store.running === 'sync' ? 'Syncing...' : 'Sync Batch Assignments'}
            </Button>
          </OwnerOnly>
          <Button appearance="primary" icon={<AddRegular />} onClick={() => setDialog({ kind: 'add' })}>
            Add Order
          </Button>
        </>
      }
    >
      {isBusy && <ProgressBar aria-label="Fetching orders from WooCommerce" />}
      <StoreProblem store={store} />
      <OwnerOnly>{all && all.length > 0 && <OrderSummary numberCount={list.numberCount} />}</OwnerOnly>
      <Row>
        <SearchField
          label="Search orders"
          placeholder={`Search by order number, batch code, peptide, ${isOwner ? 'supplier lot, ' : ''}customer or notes...`}
          value={list.search}
          onChange={list.setSearch}
        />
        {list.linked && (
          <Button icon={<DismissRegular />} iconPosition="after" onClick={list.clearLink}>
            Only: order {list.linked.orderNumber}
          </Button>
        )}
      </Row>
      <div role="status" aria-label="Search result" className="visually-hidden">
        {list.shown &&
          list.search.trim() &&
          `${counted(list.shown.length, 'order')} found for ${list.search}`}
      </div>
      <RecentOnly kind="orders" />
      <LinkNotice list={list} />
      <UnlistedNotice list={list} />
      {!isOnlyUnlisted && (
        <OrderTable
          list={list}
          catalogue={catalogue}
          onOpen={open}
          empty={
            list.search.trim() || list.linked ? (
              <EmptyState icon={<ReceiptRegular />} title="No orders match your search" />
            ) : (
              <EmptyState
                icon={<ReceiptRegular />}
                title="No orders found"
                hint={`Orders appear here once you ${isOwner ? 'add them, pack them or import them from your store' : 'add or pack them'}.`}
              />
            )
          }
        />
      )}
      {dialog?.kind === 'add' && <AddOrderDialog onClose={close} />}
      {entry && catalogue && (
        <>
          {dialog?.kind === 'coas' && <OrderCoasDialog entry={entry} catalogue={catalogue} onClose={close} />}
          {dialog?.kind === 'edit' && <EditOrderDialog entry={entry} catalogue={catalogue} onClose={close} />}
          {dialog?.kind === 'return' && <ReturnDialog {...entry} catalogue={catalogue} onClose={close} />}
          {dialog?.kind === 'replacement' && (
            <ReplacementDialog {...entry} catalogue={catalogue} onClose={close} />
          )}
          {dialog?.kind === 'delete' && <DeleteOrderDialog entry={entry} onClose={close} />}
        </>
      )}
    </Page>
  );
}

function StoreProblem({ store: { problem, dismissProblem } }: { store: StoreCalls }): ReactNode {
  if (!problem) return null;
  const actions = (
    <>
      {problem.isAboutStore && <LinkButton to="/settings/store">Store settings</LinkButton>}
      <Button onClick={dismissProblem}>Dismiss</Button>
    </>
  );
  return (
    <Notice intent="error" title={`${problem.title}.`} actions={actions}>
      {problem.cause}
    </Notice>
  );
}

/** Says why the order that the address names has no row. */
function LinkNotice({ list: { linked } }: { list: OrderList }): ReactNode {
  if (linked === null) return <Notice intent="warning">The order in this link is not on this device.</Notice>;
  if (!linked) return null;
  if (!isLive(linked)) return <Notice>Order {linked.orderNumber} was deleted.</Notice>;
  if (linked.listing === 'listed') return null;
  return (
    <Notice actions={<LinkButton to={`/woo-orders?pack=${linked.id}`}>Open the store order</LinkButton>}>
      Store order {linked.orderNumber} is not on this list.
    </Notice>
  );
}

/** A store order is listed only once it is packed or imported, and a search must not say that there is none. */
function UnlistedNotice({
  list: {
    unlisted: { orders, areDue },
  },
}: {
  list: OrderList;
}): ReactNode {
  const [first, another] = orders;
  if (!first) return null;
  const actions =
    orders.length > MAX_UNLISTED_LINKS ? (
      <LinkButton to="/woo-orders">Open WooCommerce</LinkButton>
    ) : (
      <Row>
        {orders.map(({ id, orderNumber }) => (
          <LinkButton key={id} to={`/woo-orders?pack=${id}`}>
            Open {orderNumber}
          </LinkButton>
        ))}
      </Row>
    );
  return (
    <div role="status">
      <Notice actions={actions}>
        {another
          ? `${counted(orders.length, 'matching store order')} are`
          : `Store order ${first.orderNumber} is`}{' '}
        {areDue ? 'waiting to be packed, and not on this list yet.' : 'not on this list.'}
      </Notice>
    </div>
  );
}
