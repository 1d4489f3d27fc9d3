import { z } from 'zod';

export interface RequestBody {
  /** The schema that the route parses. */
  schema: z.ZodObject;
  /** Stricter schemas that the command then applies, by field. They give the bounds. */
  rules?: z.ZodRawShape;
  required?: string[];
  /** The whole body may be left out. */
  isOptional?: boolean;
  /** What each file field takes. A body with files is multipart, and may be JSON without them. */
  files?: Record<string, string>;
}

/** Bytes of a media type, such as a PDF. */
export interface Media {
  mediaType: string;
}

/** One route, as the document describes it. */
export interface Operation {
  id: string;
  summary: string;
  description?: string;
  /** It works without a session. */
  isPublic?: boolean;
  /** Path parameters that are not opaque ids. */
  path?: z.ZodRawShape;
  query?: z.ZodObject;
  headers?: z.ZodObject;
  body?: RequestBody | Media;
  /** 200 unless given. */
  status?: number;
  reply?: z.ZodType | Media;
  /** When it answers with each status. Those that follow from its shape (400, 401, 404, 413) need no entry. */
  errors?: Record<number, string>;
  /** The body of a 400, where it says more than the usual error. */
  refusal?: z.ZodType;
}

export type Route = `${'GET' | 'POST' | 'PUT' | 'DELETE'} /${string}`;

export interface Area {
  name: string;
  description: string;
  /** Schemas that the document names, and refers to wherever they are used. */
  schemas?: Record<string, z.ZodType>;
  operations: Record<Route, Operation>;
}

export const messageReply = z.object({ message: z.string() });

export const WARNING = 'Something calls for a warning (`warning`). Send `force` to record it anyway';
