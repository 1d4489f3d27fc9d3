import type { RouterContext } from '@koa/router';
import type { z } from 'zod';
import { parseOrRefuse } from '#shared-types/commands/refusal.ts';
import { replyForPacker } from '../access/packer-view.ts';
import type { SessionState } from '../access/sessions.ts';
import type { RequestBody } from './request-body.ts';

/**
 * Who may call a route: anyone, anyone and also scripts on other sites' pages, anyone signed in, only an owner,
 * or only the tablet of a person who has been disabled.
 */
export type Access = 'public' | 'any-site' | 'staff' | 'owner' | 'disabled';

type Method = 'GET' | 'POST' | 'PUT' | 'DELETE' | 'OPTIONS';

/** What the OpenAPI document says of a route. `query` and `body` are also what parse the request. */
export interface Operation<Body = unknown, Query extends z.ZodObject = z.ZodObject, Reply = z.ZodType> {
  id: string;
  summary: string;
  description?: string;
  /** Path parameters that are not opaque ids. */
  params?: z.ZodRawShape;
  query?: Query;
  headers?: z.ZodObject;
  body?: RequestBody<Body>;
  /** 200 unless given. */
  status?: 201 | 204;
  /** A schema for JSON, or another media type. */
  reply?: Reply | `${string}/${string}`;
  /** When it answers with each status. Those that follow from its shape (400, 401, 404, 413) need no entry. */
  errors?: Record<number, string>;
  /** The body of a 400, where it says more than the usual error. */
  refusal?: z.ZodType;
}

export interface Route {
  method: Method;
  path: string | string[];
  access: Access;
  /** Pages, downloads and preflights are no part of the API, and have none. */
  operation?: Operation;
  handle(ctx: RouterContext<object>): Promise<void> | void;
}

interface Declaration<Who extends Access, Body, Query extends z.ZodObject, Reply> extends Operation<
  Body,
  Query,
  Reply
> {
  access: Who;
  /** Returns the reply, unless it sets `ctx.body` itself, as it must for a stream. */
  handle(
    ctx: RouterContext<Who extends 'public' | 'any-site' ? object : SessionState>,
    request: { body: Body; query: z.output<Query> },
  ): Promise<z.output<Reply> | void> | z.output<Reply> | void;
}

/** A route of the API: who may call it, what it takes and gives, and what it does. */
export function route<
  Who extends Access,
  Body,
  Query extends z.ZodObject,
  Reply extends z.ZodType = z.ZodNever,
>(
  address: `${Method} /${string}`,
  { access, handle, ...operation }: Declaration<Who, Body, Query, Reply>,
): Route {
  const [method, path] = address.split(' ') as [Method, string];
  return {
    method,
    path,
    access,
    operation,
    async handle(ctx) {
      const query = (operation.query && parseOrRefuse(operation.query, ctx.query)) as z.output<Query>;
      const body = (await operation.body?.read(ctx)) as Body;
      const reply = await handle(ctx as Parameters<typeof handle>[0], { body, query });
      const isForPacker = (ctx.state as Partial<SessionState>).person?.role === 'packer';
      if (reply !== undefined) ctx.body = isForPacker ? replyForPacker(reply) : reply;
      if (operation.status) ctx.status = operation.status;
    },
  };
}
