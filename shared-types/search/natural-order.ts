/** As a person would file them, on any device: "Fragment 2" before "Fragment 10", and "Élan" among the Es. */
export const naturalOrder: (a: string, b: string) => number = new Intl.Collator('en-US', { numeric: true })
  .compare;
