import { groupBy } from '../values/group-by.ts';
import type { Command, Envelope, InputOf } from './command.ts';
import { Overlay } from './overlay.ts';
import { plan, type Plan } from './plan.ts';
import { Refusal, Warned } from './refusal.ts';
import type { RowSource } from './row-source.ts';

/** One command of a save that has several. */
export interface Step {
  command: Command;
  input: unknown;
  /** Its record in words, such as "Batch BPC010K7M2", for whatever the command has to say. */
  about: string;
}

export function stepOf<Given extends Command>(command: Given, input: InputOf<Given>, about: string): Step {
  return { command, input, about };
}

/** Plans each step at entry, over what the earlier ones did. Throws a `Refusal` or, unless forced, `Warned`. */
export async function planSteps(
  source: RowSource,
  steps: (Step & { id: string })[],
  made: Pick<Envelope, 'at' | 'clock'>,
  force: boolean,
): Promise<Envelope[]> {
  const recordCount = new Set(steps.map(({ about }) => about)).size;
  const rows = new Overlay(source);
  const plans: (Plan & { about: string })[] = [];
  for (const { id, command, input, about } of steps) {
    const planned = await plan(rows, command, { id, name: command.name, input, ...made }, 'entry').catch(
      (error: unknown) => {
        throw error instanceof Refusal && recordCount > 1
          ? new Refusal(error.code, `${about}: ${error.message}`)
          : error;
      },
    );
    for (const change of planned.changes) rows.put(change);
    plans.push({ ...planned, about });
  }

  /** Each remark once, naming the records that it is about unless that is all of them. */
  function gathered(kind: 'warnings' | 'questions'): string[] {
    const remarks = plans.flatMap((each) => each[kind].map((text) => ({ text, about: each.about })));
    return [...groupBy(remarks, ({ text }) => text)].map(([text, same]) => {
      const names = [...new Set(same.map(({ about }) => about))];
      return names.length === recordCount ? text : `${names.join(', ')}: ${text}`;
    });
  }
  const [warnings, questions] = [gathered('warnings'), gathered('questions')];
  if (!force && warnings.length + questions.length > 0) throw new Warned(warnings, questions);
  return plans.map(({ envelope }) => envelope);
}
