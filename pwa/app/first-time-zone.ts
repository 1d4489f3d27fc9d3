import { useEffect, useRef } from 'react';
import { adoptTimeZone } from '#shared-types/settings/commands.ts';
import { useLocalState, useTablet } from '../data/tablet-context.ts';
import { useIsOwner } from '../data/use-person.ts';
import { useSettings } from '../data/use-settings.ts';

/** Gives this device's time zone to a shop that has none. */
export function FirstTimeZone(): null {
  const tablet = useTablet();
  const { isReady } = useLocalState().meta;
  const settings = useSettings();
  const isOwner = useIsOwner();
  const isWanted = isOwner && isReady && settings.timeZoneSource === 'default';
  // Once, since a server that refuses the zone's name would refuse it again.
  const hasOffered = useRef(false);
  useEffect(() => {
    if (!isWanted || hasOffered.current) return;
    hasOffered.current = true;
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    // A browser that hides its zone, or was never given one, says UTC. The next device may know better.
    if (timeZone !== settings.timeZone)
      tablet.run(adoptTimeZone, { timeZone }).catch((error: unknown) => console.error(error));
  }, [isWanted, settings.timeZone, tablet]);
  return null;
}
