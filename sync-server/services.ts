import type { Knex } from 'knex';
import type { Logger } from 'pino';

type Clock = () => Date;

/** What routes and background jobs are given. There is no module-level state. */
export interface Services {
  db: Knex;
  clock: Clock;
  log: Logger;
}
