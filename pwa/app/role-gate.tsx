import { useState, type ComponentType, type ReactElement } from 'react';
import { Outlet, useMatches } from 'react-router-dom';
import { APP_SCREEN } from '#shared-types/public/addresses.ts';
import { useIsOwner, usePersonName } from '../data/use-person.ts';
import { ForOwners } from './error-pages.tsx';
import { PackerHome } from './packer-home.tsx';
import { PackerSettings } from './packer-settings.tsx';

/** The routes that a packer may open. Every other is for owners. */
const PACKERS_SCREENS = new Set([
  '/peptides',
  '/batches',
  '/batches/:id',
  '/inventory',
  '/inventory/count',
  '/order-entry',
  '/coa-tracking',
  '/woo-orders',
]);

/** What a packer gets in place of an owner's screen. */
const STAND_INS: Record<string, ComponentType> = { '/': PackerHome, '/settings': PackerSettings };

/** Customer pages are open to all. */
export function isOpenToPackers(path: string): boolean {
  return PACKERS_SCREENS.has(path) || !APP_SCREEN.test(path);
}

/** Stands around every screen. A route's id is its path. */
export function RoleGate(): ReactElement {
  const isOwner = useIsOwner();
  const path = useMatches().at(-1)?.id ?? '';
  const turn = useTurn();
  if (isOwner || PACKERS_SCREENS.has(path)) return <Outlet key={turn} />;
  const StandIn = STAND_INS[path] ?? ForOwners;
  return <StandIn key={turn} />;
}

/** Goes up when the person changes or stops being an owner, so that their open forms and dialogs close. */
function useTurn(): number {
  const [name, isOwner] = [usePersonName(), useIsOwner()];
  const [last, setLast] = useState({ name, isOwner, turn: 0 });
  if (name !== last.name || isOwner !== last.isOwner)
    setLast({ name, isOwner, turn: name === last.name && isOwner ? last.turn : last.turn + 1 });
  return last.turn;
}
