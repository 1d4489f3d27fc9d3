import { z } from 'zod';
import { savedChoice } from '../../ui/saved-choice.ts';

const filterChoices = z.object({
  view: z.enum(['all', 'to-pack']),
  hiddenStatuses: z.array(z.string()),
  chosenIds: z.array(z.string()).default([]),
});

export const savedFilter = savedChoice('store-order-filter', filterChoices);
export const NO_FILTER: z.infer<typeof filterChoices> = {
  view: 'to-pack',
  hiddenStatuses: [],
  chosenIds: [],
};

/** The list next opens on To pack. */
export function chooseToPack(): void {
  savedFilter.save({ ...(savedFilter.read() ?? NO_FILTER), view: 'to-pack' });
}
