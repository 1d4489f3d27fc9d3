import { accessCommands } from '../access/commands.ts';
import { attentionCommands } from '../attention/commands.ts';
import { batchCommands } from '../batches/commands.ts';
import { inventoryCommands } from '../inventory/commands.ts';
import { labReportCommands } from '../lab-reports/commands.ts';
import { orderCommands } from '../orders/commands.ts';
import { orderServerCommands } from '../orders/server-commands.ts';
import { peptideCommands } from '../peptides/commands.ts';
import { recallCommands } from '../recalls/commands.ts';
import { settingsCommands } from '../settings/commands.ts';
import type { Command } from './command.ts';

const commands: Command[] = [
  ...attentionCommands,
  ...batchCommands,
  ...inventoryCommands,
  ...labReportCommands,
  ...orderCommands,
  ...peptideCommands,
  ...recallCommands,
  ...settingsCommands,
];

/** Every command that a tablet may queue, by name. Commands that only the server runs are not here. */
export const COMMANDS: ReadonlyMap<string, Command> = new Map(
  commands.map((command) => [command.name, command]),
);

/** What the shop's log may hold. The server's own commands are taken from nowhere but a sealed entry. */
export const LOGGED_COMMANDS: ReadonlyMap<string, Command> = new Map(
  [...commands, ...orderServerCommands, ...accessCommands].map((command) => [command.name, command]),
);
