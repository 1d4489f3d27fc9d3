let collator: Intl.Collator | undefined;

/** As a person would file them, on any device: "Fragment 2" before "Fragment 10", and "Élan" among the Es. */
export function naturalOrder(a: string, b: string): number {
  return (collator ??= new Intl.Collator('en-US', { numeric: true })).compare(a, b);
}
