import { resolve } from 'node:path';
import { z } from 'zod';
import { publicUrlField } from '#shared-types/settings/settings.ts';
import { link } from '#shared-types/values/fields.ts';

function wholeNumberUpTo(max: number): z.ZodType<number, string> {
  const error = `must be a whole number from 0 to ${max}`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().max(max, error));
}

const SHORTEST_PASSWORD = 8;
export const QUOTING_HINT = 'In .env, put the value in quotes: an unquoted # starts a comment.';

const environment = z
  .object({
    PORT: wholeNumberUpTo(65535).default(3000),
    HOST: z.string().default('127.0.0.1'),
    DATA_DIR: z.string().default('./data'),
    DATABASE_URL: z
      .string()
      .regex(/^postgres(ql)?:\/\//, 'must start with postgres://')
      .optional(),
    ADMIN_PASSWORD: z
      .string()
      .min(SHORTEST_PASSWORD, `must be at least ${SHORTEST_PASSWORD} characters. ${QUOTING_HINT}`)
      .max(1024, 'must be at most 1024 characters')
      .optional(),
    PUBLIC_URL: publicUrlField.default(''),
    TLS_CERT: z.string().optional(),
    TLS_KEY: z.string().optional(),
    TRUST_PROXY: wholeNumberUpTo(20).optional(),
    WOOCOMMERCE_URL: link('The store address').optional(),
    WOOCOMMERCE_KEY: z.string().optional(),
    WOOCOMMERCE_SECRET: z.string().optional(),
    WOOCOMMERCE_WEBHOOK_SECRET: z.string().optional(),
  })
  .superRefine((values, context) => {
    const groups = [
      ['TLS_CERT', 'TLS_KEY'],
      ['WOOCOMMERCE_URL', 'WOOCOMMERCE_KEY', 'WOOCOMMERCE_SECRET'],
    ] as const;
    for (const group of groups) {
      const given = group.find((name) => values[name] !== undefined);
      const missing = group.find((name) => values[name] === undefined);
      if (given && missing)
        context.addIssue({ code: 'custom', path: [missing], message: `must be set together with ${given}` });
    }
  });

export const SETTING_NAMES = Object.keys(environment.shape);

export interface Config {
  port: number;
  host: string;
  dataDir: string;
  databaseUrl?: string;
  adminPassword?: string;
  publicUrl: string;
  tls?: { certPath: string; keyPath: string };
  trustedProxies: number;
  /** How long a caller may send nothing, or read nothing, in the middle of a request. */
  silenceMs?: number;
  store: { url?: string; key?: string; secret?: string; webhookSecret?: string };
}

/** A fault in how the server was set up, which its message lets the operator mend. */
export class SetupError extends Error {}

export function readConfig(variables: Record<string, string | undefined>): Config {
  const result = environment.safeParse(
    Object.fromEntries(Object.entries(variables).filter(([, value]) => value)),
  );
  if (!result.success) {
    throw new SetupError(
      result.error.issues.map((issue) => `${String(issue.path[0])}: ${issue.message}`).join('\n'),
    );
  }
  const env = result.data;
  return {
    port: env.PORT,
    host: env.HOST,
    dataDir: resolve(env.DATA_DIR),
    databaseUrl: env.DATABASE_URL,
    adminPassword: env.ADMIN_PASSWORD,
    publicUrl: env.PUBLIC_URL,
    tls: env.TLS_CERT && env.TLS_KEY ? { certPath: env.TLS_CERT, keyPath: env.TLS_KEY } : undefined,
    // Other machines can reach a loopback address only through a proxy on this one.
    trustedProxies: env.TRUST_PROXY ?? (isLoopback(env.HOST) ? 1 : 0),
    store: {
      url: env.WOOCOMMERCE_URL,
      key: env.WOOCOMMERCE_KEY,
      secret: env.WOOCOMMERCE_SECRET,
      webhookSecret: env.WOOCOMMERCE_WEBHOOK_SECRET,
    },
  };
}

function isLoopback(host: string): boolean {
  return /^(localhost|(::ffff:)?127(\.\d+){1,3}|[0:]*:0*1)$/i.test(host);
}
