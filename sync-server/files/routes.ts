import { FILE_RULES, MAX_FILE_BYTES, sniffFileType } from '#shared-types/files/file-rules.ts';
import { readBytes } from '../http/body.ts';
import { HttpError } from '../http/errors.ts';
import type { AdminRouter } from '../http/routers.ts';
import type { Services } from '../services.ts';
import { execute } from '../store/execute.ts';
import { prepareFile } from './prepare-file.ts';

export function addUploadRoute(router: AdminRouter, services: Services): void {
  router.put('/api/files/:hash', async (ctx) => {
    const bytes = await readBytes(ctx, MAX_FILE_BYTES, FILE_RULES.coa.tooLarge);
    const file = await prepareFile(
      bytes,
      sniffFileType(bytes) === 'application/pdf' ? FILE_RULES.coa : FILE_RULES.picture,
    );
    if (file.id !== ctx.params.hash)
      throw new HttpError(400, 'wrong_hash', "The file's SHA-256 is not the one in the address");
    await execute(services, ctx.state.author, () => Promise.resolve(), [file]);
    ctx.body = { id: file.id };
  });
}
