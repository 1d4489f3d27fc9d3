/** A value that can be watched, in the shape that React's `useSyncExternalStore` wants. */
export class Signal<Value> {
  #value: Value;
  readonly #listeners = new Set<() => void>();

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set(value: Value): void {
    if (value === this.#value) return;
    this.#value = value;
    this.#tellListeners();
  }

  /** The value changes now, and listeners hear of it once the next frame is drawn. */
  setQuietly(value: Value): void {
    this.#value = value;
    const tellSoon = (): void => void setTimeout(() => this.#tellListeners());
    if ('requestAnimationFrame' in globalThis) requestAnimationFrame(tellSoon);
    else tellSoon();
  }

  #tellListeners(): void {
    for (const listener of this.#listeners) listener();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };
}
