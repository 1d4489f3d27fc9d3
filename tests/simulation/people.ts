import { expect } from 'vitest';
import { Rejected } from '#pwa/sync/server-link.ts';
import { editStaff } from '#shared-types/access/commands.ts';
import { ROLES } from '#shared-types/access/person.ts';
import { isLive } from '#shared-types/commands/row-source.ts';
import type { Row, TableName } from '#shared-types/commands/tables.ts';
import { personIdOf } from '#sync-server/access/people.ts';
import { PACKER_ROWS } from '#sync-server/access/packer-view.ts';
import { PASSWORD } from '#tests/support/api-client.ts';
import type { Shop } from '#tests/support/shop.ts';
import { addPerson } from '#tests/support/staff.ts';
import type { TestTablet } from '#tests/support/test-tablet.ts';
import type { Dice } from './dice.ts';

type Server = Shop['server'];
export type Tables = { [Table in TableName]: Row<Table>[] };

export const PACKER = 'Ada Sample';
export const OWNER = 'Ben Sample';
export const DAY_MS = 86_400_000;

export async function hireStaff(server: Server) {
  await addPerson(server, PACKER, 'packer');
  await addPerson(server, OWNER, 'owner');
}

export function changeRole(server: Server, dice: Dice) {
  return server.run(editStaff, { id: personIdOf(dice.pick([PACKER, OWNER])), role: dice.pick(ROLES) });
}

/** Disables someone, or enables them again. */
export async function changeAccess(server: Server, dice: Dice) {
  const { id, isDisabled } = dice.pick(await server.rows('staff'));
  await server.run(editStaff, { id, isDisabled: !isDisabled });
}

/** Someone who is disabled, or waits for a log, leaves it to whoever has the shop's password. */
export function signInAs(tablet: TestTablet, name: string | undefined) {
  return tablet.signIn(PASSWORD, name).catch((error: unknown) => {
    expect(error instanceof Rejected && error.code, 'why a sign-in failed').toMatch(/disabled|held/);
    return tablet.signIn(PASSWORD);
  });
}

/** What a packer's tablet should show of the shop, worked out apart from the server's queries. */
export function packersShare(shop: Tables, now: Date) {
  const since = new Date(now.getTime() - 30 * DAY_MS).toISOString().slice(0, 10);
  const packed = shop.allocations.filter(({ packedOn }) => packedOn >= since).map(({ orderId }) => orderId);
  const kept = new Set(
    shop.orders
      .filter(
        ({ id, orderDate, store }) =>
          orderDate >= since || packed.includes(id) || store?.status === 'processing',
      )
      .map(({ id }) => id),
  );
  for (const id of kept) kept.add(shop.orders.find((order) => order.id === id)!.mergedInto ?? id);
  const recent: Tables = {
    ...shop,
    orders: shop.orders.filter(({ id }) => kept.has(id)),
    allocations: shop.allocations.filter(({ orderId }) => kept.has(orderId)),
    movements: shop.movements.filter(({ createdAt }) => createdAt >= since),
    attentionItems: shop.attentionItems.filter(
      (item) => item.subjectTable !== 'orders' || kept.has(item.subjectId!),
    ),
  };
  return (table: TableName) =>
    (recent[table] as Row[])
      .filter(isLive)
      .flatMap((row): Row[] => Reflect.get(PACKER_ROWS, table)?.(row) ?? []);
}
