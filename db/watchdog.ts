import type { Socket } from 'node:net';
import { Mutex } from 'async-mutex';
import pg from 'pg';
import type { TimeLimits } from './time-limits.ts';

/** A backend that has been waiting for its client is not working: the query or its answer was lost. */
const IS_WORKING = `
  select from pg_stat_activity where pid = $1
    and (wait_event_type is distinct from 'Client' or state_change > now() - $2 * interval '1 ms')`;

/**
 * PostgreSQL's own time-out misses a client that froze part-way through a message. A migration or a restore, which
 * holds an advisory lock, is left alone.
 */
const END_STALLED_BLOCKERS = `
  select pg_terminate_backend(pid) from pg_stat_activity as blocker
  where pid = any(pg_blocking_pids($1)) and usename = current_user
    and state = 'active' and wait_event_type = 'Client' and state_change < now() - $2 * interval '1 ms'
    and not exists (select from pg_locks where pid = blocker.pid and locktype = 'advisory')`;

/**
 * Closes connections that have gone silent, as after a failover or behind a firewall that forgot them. A plain
 * time-out could not tell those from a long query, so it asks the database, over a new connection.
 */
export class Watchdog {
  readonly #settings: pg.ClientConfig;
  readonly #limits: TimeLimits;
  readonly #watched = new Set<pg.Client>();
  /** So that asking takes only one connection. */
  readonly #questions = new Mutex();

  constructor(connectionString: string, limits: TimeLimits) {
    this.#settings = {
      connectionString,
      connectionTimeoutMillis: limits.connectMs,
      query_timeout: limits.connectMs,
    };
    this.#limits = limits;
  }

  async watch(client: pg.Client): Promise<void> {
    const socket = socketOf(client);
    let pid: number | undefined;
    this.#watched.add(client);
    socket.once('close', () => this.#watched.delete(client));
    socket.setTimeout(this.#limits.silenceMs).on('timeout', () => {
      if (socket.writableEnded) socket.destroy();
      else if (isWaiting(client)) void this.#examine(client, pid);
    });
    // Queried, because a connection pooler reports a process id of its own.
    pid = (await client.query<{ pid: number }>('select pg_backend_pid() as pid')).rows[0]?.pid;
  }

  async #examine(client: pg.Client, pid: number | undefined): Promise<void> {
    const socket = socketOf(client);
    const heard = socket.bytesRead;
    const isUnanswered = (): boolean => !socket.destroyed && socket.bytesRead === heard;
    await this.#questions.runExclusive(async () => {
      if (!isUnanswered()) return;
      const state = await this.#stateOf(pid);
      if (!isUnanswered()) return;
      if (state === 'working') return void socket.setTimeout(this.#limits.silenceMs);
      for (const each of this.#watched) {
        // Idle connections are probably dead too, and each would fail one request.
        const isUnused = !isWaiting(each) && each.getTransactionStatus() === 'I';
        if (each === client || isUnused || (state === 'unreachable' && isWaiting(each)))
          socketOf(each).destroy(Object.assign(new Error('The database went silent'), { code: 'ETIMEDOUT' }));
      }
    });
  }

  async #stateOf(pid: number | undefined): Promise<'working' | 'lost' | 'unreachable'> {
    const asker = new pg.Client(this.#settings).on('error', () => {});
    try {
      await asker.connect();
      await asker.query(END_STALLED_BLOCKERS, [pid, this.#limits.stalledMs / 2]);
      const { rowCount } = await asker.query(IS_WORKING, [pid, this.#limits.silenceMs / 2]);
      return rowCount === 1 ? 'working' : 'lost';
    } catch (error) {
      // "Too many connections" comes from a database that is alive.
      return error instanceof pg.DatabaseError && error.code === '53300' ? 'working' : 'unreachable';
    } finally {
      void asker.end();
      socketOf(asker).unref();
    }
  }
}

function socketOf(client: pg.Client): Socket {
  return client.connection.stream as Socket;
}

function isWaiting(client: pg.Client): boolean {
  return Reflect.get(client, 'readyForQuery') === false;
}
