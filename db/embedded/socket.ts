import { Duplex } from 'node:stream';

export interface WireEngine {
  /** Takes messages of PostgreSQL's wire protocol, and returns the answers. */
  exchange(message: Uint8Array): Promise<Buffer>;
  /** Settles, with the cause, if the engine stops for good. It then refuses every query. */
  stopped: Promise<unknown>;
  close(): Promise<void>;
}

/** Stands where `pg` expects a TCP socket, and hands the wire protocol to PGlite. */
export class EmbeddedSocket extends Duplex {
  readonly #engine: WireEngine;
  #unsent: Buffer[] = [];

  constructor(engine: WireEngine) {
    super();
    this.#engine = engine;
  }

  connect(): this {
    setImmediate(() => this.emit('connect'));
    return this;
  }

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    // `pg` writes one query as several messages in one tick, and cannot take the answer within that tick.
    if (this.#unsent.push(chunk) === 1) setImmediate(() => this.#send());
    done();
  }

  override _final(done: () => void): void {
    this.push(null);
    done();
  }

  override _read(): void {}

  setNoDelay(): void {}
  setKeepAlive(): void {}
  ref(): void {}
  unref(): void {}

  #send(): void {
    const message = Buffer.concat(this.#unsent);
    this.#unsent = [];
    if (this.writableEnded || this.destroyed) return;
    this.#engine.exchange(message).then(
      (answer) => answer.length > 0 && this.push(answer),
      (error: Error) => this.destroy(error),
    );
  }
}
