import type { AddressInfo } from 'node:net';
import Koa from 'koa';
import compress from 'koa-compress';
import pg from 'pg';

/* Serves one page's HTML, compressed as the product's is: after one indexed query, or from /static with none. */
process.once('message', ({ databaseUrl, html }: { databaseUrl: string; html: string }) => {
  const pool = new pg.Pool({ connectionString: databaseUrl });
  const app = new Koa().use(compress({ threshold: 1024, deflate: false, zstd: false })).use(async (ctx) => {
    if (ctx.path.startsWith('/v/'))
      await pool.query('select * from "codeClaims" where "codeKey" = $1', [ctx.path.slice(3)]);
    else if (ctx.path !== '/static') return;
    ctx.type = 'html';
    ctx.body = html;
  });
  const server = app.listen(0, '127.0.0.1', () => process.send?.((server.address() as AddressInfo).port));
});
