import type { Sound } from './sounds.ts';
import type { Scan } from './wedge.ts';

type Task = () => void | Promise<void>;

export interface Choice {
  label: string;
  run: Task;
}

/** The answer to a scan that recorded nothing. It stays until the packer answers it, whatever is scanned next. */
export interface Stop {
  /**
   * Later scans go on past a `stop`. They wait behind a `question`, and are taken once it is answered. They are
   * refused by a `block`, since nobody can tell which order they were meant for.
   */
  kind: 'stop' | 'question' | 'block';
  title: string;
  reasons: string[];
  choices?: Choice[];
  /** The label of the answer that does nothing. */
  dismissal?: string;
}

export interface OpenStop extends Stop {
  key: number;
  /** How many scans have been recorded since. */
  recordedSince: number;
  /** The screen that raised it, and takes it along when it closes. */
  receiver: Receiver | undefined;
}

/** A screen or a dialog that takes scans. */
export interface Receiver {
  isInDialog: boolean;
  /** Scans wait while it is not. */
  isReady: boolean;
  /** Whether keys that a person may have typed are a scan all the same. */
  recognises(scan: Scan): boolean;
  /** False if it closed before it could. */
  take(scan: Scan): Promise<boolean>;
}

export interface ScanQueueState {
  /** Both oldest first. */
  stops: readonly OpenStop[];
  waiting: readonly Scan[];
}

const MAX_SHOWN_CODE = 60;

export function shownCode(text: string): string {
  return text.length > MAX_SHOWN_CODE ? `${text.slice(0, MAX_SHOWN_CODE)}…` : text;
}

/**
 * The one path of every scan: from a hand scanner, the camera or the keyboard. Scans are taken one at a time and in
 * order, so that a vial follows its order's number even while that order is still opening.
 */
export class ScanQueue {
  readonly #play: (sound: Sound) => void;
  readonly #explain: (error: unknown) => string;
  readonly #listeners = new Set<() => void>();
  /** Queued work, each with the last scan that must be handled before it runs. */
  readonly #tasks: { run: Task; after: Scan | undefined }[] = [];
  #receivers: Receiver[] = [];
  #state: ScanQueueState = { stops: [], waiting: [] };
  #isWorking = false;
  #isMovingOn = false;
  #lastKey = 0;

  constructor(play: (sound: Sound) => void, explain: (error: unknown) => string) {
    this.#play = play;
    this.#explain = explain;
  }

  readonly state = (): ScanQueueState => this.#state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** The newest one that is ready, or else one that soon will be. */
  receiver(isInDialog?: boolean): Receiver | undefined {
    const level = isInDialog ?? this.#receivers.some((each) => each.isInDialog);
    const inReach = this.#receivers.filter((each) => each.isInDialog === level);
    return inReach.findLast(({ isReady }) => isReady) ?? inReach[0];
  }

  /** Registers a receiver, and returns the function that removes it. */
  receive(receiver: Receiver): () => void {
    this.#receivers.push(receiver);
    queueMicrotask(() => void this.#work());
    return () => {
      this.#receivers = this.#receivers.filter((each) => each !== receiver);
      this.#set({ stops: this.#state.stops.filter((stop) => stop.receiver !== receiver) });
      if (receiver.isReady && !this.#isMovingOn) this.#refuseWaiting();
      queueMicrotask(() => void this.#work());
    };
  }

  /** Opens the screen that a scan asked for. Only then do the scans that wait go along to another screen. */
  async moveOn(open: Task): Promise<void> {
    this.#isMovingOn = true;
    try {
      await open();
    } finally {
      this.#isMovingOn = false;
    }
  }

  add(scan: Scan): void {
    this.#set({ waiting: [...this.#state.waiting, scan] });
    const holding = this.holdingStop();
    if (holding) this.#sound(holding);
    void this.#work();
  }

  /** Text from the camera, or from a box that stands in for a scanner. */
  readonly addText = (text: string): void => this.add({ text, target: null, isSure: true });

  /** Says that a scan which was no vial was understood. */
  acknowledge(): void {
    this.#play('packed');
  }

  /** Says that a vial was recorded. */
  confirm(sound: Sound = 'packed'): void {
    this.#play(sound);
    if (this.#state.stops.length === 0) return;
    this.#set({
      stops: this.#state.stops.map((stop) => ({ ...stop, recordedSince: stop.recordedSince + 1 })),
    });
  }

  stop(stop: Stop): void {
    this.#open(stop, this.receiver());
  }

  /** Whether the present screen has a stop that nobody has answered. */
  hasUnansweredStop(): boolean {
    return this.#state.stops.some(({ receiver }) => receiver === this.receiver());
  }

  /** The stop that later scans are waiting behind. */
  holdingStop(): OpenStop | undefined {
    return this.#state.stops.findLast(({ kind }) => kind !== 'stop');
  }

  answer({ key, kind }: OpenStop, choice?: Choice): void {
    const { stops, waiting } = this.#state;
    if (!stops.some((each) => each.key === key)) return;
    this.#set({ stops: stops.filter((each) => each.key !== key), waiting: kind === 'block' ? [] : waiting });
    this.#tasks.unshift({ run: () => choice?.run(), after: undefined });
    void this.#work();
  }

  /** Whether a scan is on its way to being recorded, if only once its screen has loaded. */
  get isBusy(): boolean {
    return this.#isWorking || (this.#state.waiting.length > 0 && !this.holdingStop());
  }

  /** Runs work after the scans made so far, or ahead of those that wait behind a stop. */
  inTurn(run: Task): void {
    this.#tasks.push({ run, after: this.#state.waiting.at(-1) });
    void this.#work();
  }

  async #work(): Promise<void> {
    if (this.#isWorking) return;
    this.#isWorking = true;
    for (let step = this.#nextStep(); step; step = this.#nextStep()) {
      try {
        await step();
      } catch (error) {
        this.stop({ kind: 'block', title: 'Not saved', reasons: [this.#explain(error)] });
      }
    }
    this.#isWorking = false;
  }

  #nextStep(): Task | undefined {
    const [task] = this.#tasks;
    if (task && (this.holdingStop() || !this.#state.waiting.some((scan) => scan === task.after)))
      return this.#tasks.shift()?.run;
    const [scan, ...waiting] = this.#state.waiting;
    if (!scan || this.holdingStop()) return undefined;
    const receiver = this.receiver();
    if (!receiver) return () => this.#refuseWaiting();
    if (!receiver.isReady) return undefined;
    this.#set({ waiting });
    return async () => {
      if (!(await receiver.take(scan))) this.#refuse([scan]);
    };
  }

  #refuseWaiting(): void {
    const { waiting } = this.#state;
    this.#set({ waiting: [] });
    if (waiting.length > 0) this.#refuse(waiting);
  }

  #refuse(refused: readonly Scan[]): void {
    const codes = refused.map(({ text }) => shownCode(text));
    const reasons = ['The screen that they were meant for has closed.', `Scan again: ${codes.join(', ')}`];
    this.#open({ kind: 'stop', title: 'Scans were not recorded', reasons, dismissal: 'OK' }, undefined);
  }

  #open(stop: Stop, receiver: Receiver | undefined): void {
    this.#sound(stop);
    this.#set({
      stops: [...this.#state.stops, { ...stop, key: ++this.#lastKey, recordedSince: 0, receiver }],
    });
  }

  #sound({ kind }: Stop): void {
    this.#play(kind === 'question' ? 'question' : 'stop');
  }

  #set(changes: Partial<ScanQueueState>): void {
    this.#state = { ...this.#state, ...changes };
    for (const listener of this.#listeners) listener();
  }
}
