import type { Knex } from 'knex';
import type { Cursor } from '#shared-types/sync/protocol.ts';

/**
 * Runs `restore`, and records whether tablets should give back the work that it drops. The commits that were dropped
 * on purpose are remembered through later restores, because a tablet that holds them may come back at any time.
 */
export async function withReplayChoice(
  trx: Knex,
  replay: boolean,
  restore: () => Promise<void>,
): Promise<void> {
  await trx.raw(`
    create temporary table undone on commit drop as
    select token from "undoneCommits" ${replay ? '' : 'union select token from commits'}`);
  await restore();
  await trx.raw(`
    insert into "undoneCommits" select token from undone except select token from commits on conflict do nothing;
    delete from "undoneCommits" where token in (select token from commits)`);
  await trx('syncState').update({ replayAfterFork: replay });
}

/** For a tablet whose cursor names a commit that a restore has dropped. */
export async function shouldReplay(db: Knex, { token }: Pick<Cursor, 'token'>): Promise<boolean> {
  const state = await db('syncState').first<{ replayAfterFork: boolean }>('replayAfterFork');
  return state.replayAfterFork && !(await db('undoneCommits').where({ token }).first('token'));
}
