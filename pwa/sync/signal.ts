/** A value that can be watched, in the shape that React's `useSyncExternalStore` wants. */
export class Signal<Value> {
  #value: Value;
  readonly #listeners = new Set<() => void>();
  readonly #urgentListeners = new Set<() => void>();

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set(value: Value): void {
    if (value === this.#value) return;
    this.#value = value;
    for (const listener of this.#urgentListeners) listener();
    this.#tellListeners();
  }

  /** The value changes now, and all but urgent listeners hear of it in the frame after the next. */
  setQuietly(value: Value): void {
    this.#value = value;
    for (const listener of this.#urgentListeners) listener();
    const nextFrame = 'requestAnimationFrame' in globalThis ? requestAnimationFrame : setTimeout;
    nextFrame(() => nextFrame(() => this.#tellListeners()));
  }

  #tellListeners(): void {
    for (const listener of this.#listeners) listener();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly subscribeUrgently = (listener: () => void): (() => void) => {
    this.#urgentListeners.add(listener);
    return () => this.#urgentListeners.delete(listener);
  };
}
