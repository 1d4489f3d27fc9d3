import { useCallback } from 'react';
import type { Command, InputOf } from '#shared-types/commands/command.ts';
import { plan } from '#shared-types/commands/plan.ts';
import type { RowSource } from '#shared-types/commands/row-source.ts';
import { newId } from '#shared-types/values/random.ts';
import { useTablet } from './tablet-context.ts';
import { useLookup } from './use-lookup.ts';

/**
 * Tries a command while its form is being filled in, and saves nothing. The rows that it read are then in memory for
 * the real save, which also meets any refusal again. `input` must keep its identity (`useMemo`).
 */
export function useDryRun<Given extends Command>(command: Given, input: InputOf<Given> | undefined): void {
  const tablet = useTablet();
  const dryRun = useCallback(
    async (rows: RowSource) => {
      const envelope = { id: newId(), name: command.name, at: tablet.now().toISOString(), input };
      if (input) await plan(rows, command, envelope, 'entry').catch(() => {});
    },
    [tablet, command, input],
  );
  useLookup(dryRun);
}
