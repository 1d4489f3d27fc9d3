import type Router from '@koa/router';
import type { Device } from '../access/devices.ts';
import type { Author } from '../store/execute.ts';

export interface AdminState {
  device: Device;
  author: Author;
}

/** Its routes run only behind a session. */
export type AdminRouter = Router<AdminState>;

/** Its routes are open to anyone. */
export type PublicRouter = Router<object>;
