import { resolve } from 'node:path';
import { readConfig, SetupError, type Config } from '../config.ts';

export interface CliCommand {
  name: string;
  takesFile?: boolean;
  summary: string;
  details: string;
  /** What each flag does, by its name. */
  flags?: Record<string, string>;
  run(given: { config: Config; file: string; flags: string[] }): Promise<void>;
}

export async function runCommandLine(
  words: string[],
  commands: CliCommand[],
  version: string,
): Promise<void> {
  const [name, ...rest] = words;
  const command = commands.find((each) => each.name === name);
  if (words.includes('--version')) return console.log(version);
  if (words.includes('--help') || words.includes('-h'))
    return console.log(command ? helpFor(command) : overview(commands));
  if (!command) throw new SetupError(`${name ? `Unknown command: ${name}\n\n` : ''}${overview(commands)}`);

  const flags = rest.filter((word) => word.startsWith('-'));
  const files = rest.filter((word) => !word.startsWith('-'));
  const unexpected = flags.find((flag) => !command.flags?.[flag]) ?? files[command.takesFile ? 1 : 0];
  if (unexpected !== undefined)
    throw new SetupError(`Unexpected argument: ${unexpected}\n\n${helpFor(command)}`);
  if (command.takesFile && !files[0]) throw new SetupError(`FILE is missing.\n\n${helpFor(command)}`);
  await command.run({ config: readConfig(process.env), file: resolve(files[0] ?? ''), flags });
}

function overview(commands: CliCommand[]): string {
  return `Usage: batch-tracker <command>

Commands:
${columns(commands.map((command) => [usageOf(command), command.summary]))}

Options:
${columns([
  ['--help', "Show this text, or a command's own"],
  ['--version', 'Show the version'],
])}

Settings come from the environment, or from .env in the current directory.`;
}

function helpFor(command: CliCommand): string {
  const options = command.flags ? `\n\nOptions:\n${columns(Object.entries(command.flags))}` : '';
  return `Usage: batch-tracker ${usageOf(command)}\n\n${command.summary}.\n${command.details}${options}`;
}

function usageOf({ name, takesFile }: CliCommand): string {
  return takesFile ? `${name} FILE` : name;
}

function columns(rows: [string, string][]): string {
  return rows.map(([term, meaning]) => `  ${term.padEnd(16)}${meaning}`).join('\n');
}
