import type { Knex } from 'knex';
import type { Logger } from 'pino';
import type { PublicSite } from '#shared-types/public/public-page.ts';
import type { Config } from './config.ts';

type Clock = () => Date;

/** What routes and background jobs are given. There is no module-level state. */
export interface Services {
  db: Knex;
  clock: Clock;
  log: Logger;
}

export interface AppParts {
  services: Services;
  config: Config;
  publicSite: PublicSite;
  /** The built tablet app. */
  appDirectory: string;
}
