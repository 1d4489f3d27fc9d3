import type { Allocation } from '#shared-types/packing/allocation.ts';
import { addDays, daysBetween, type CalendarDate } from '#shared-types/values/calendar-date.ts';

export interface PackedWeek {
  monday: CalendarDate;
  vials: number;
}

/** Oldest first, ending with the week that holds `today`. */
export function packedPerWeek(
  allocations: readonly Pick<Allocation, 'packedOn' | 'quantity'>[],
  today: CalendarDate,
  weekCount: number,
): PackedWeek[] {
  const daysSinceMonday = (new Date(today).getUTCDay() + 6) % 7;
  const start = addDays(today, -daysSinceMonday - 7 * (weekCount - 1));
  const weeks = Array.from({ length: weekCount }, (_, index) => ({
    monday: addDays(start, 7 * index),
    vials: 0,
  }));
  for (const { packedOn, quantity } of allocations) {
    const week = packedOn >= start && weeks[Math.floor(daysBetween(start, packedOn) / 7)];
    if (week) week.vials += quantity;
  }
  return weeks;
}
