import { inspect } from 'node:util';
import { Command, CommanderError } from 'commander';
import { printAside, printJson } from './console.ts';
import { printableBlock } from '../output/terminal.ts';
import { HealError, errnoOf, toHealError } from '../system/errors.ts';
import { packageVersion } from '../system/paths.ts';
import { COMMAND_GROUPS } from './commands.ts';

/**
 * What any command prints with `--json` when it exits 2.
 * @document error
 */
export interface ErrorDocument {
  version: 1;
  error: { code: string; message: string; hint: string };
}

export async function runProgram(args: string[]): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      // `heal status | head` closes the pipe early, which is no failure.
      if (errnoOf(error) !== 'EPIPE') throw error;
    });
  }
  try {
    await (await createProgram(args)).parseAsync(withHelpFlag(args), { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    fail(error instanceof CommanderError ? usageError(error) : toHealError(error), wantsJson(args));
  }
}

/** `heal`, `heal help` and `heal help status` all ask for help. */
function withHelpFlag([first = 'help', ...rest]: string[]): string[] {
  return first === 'help' ? [...rest, '--help'] : [first, ...rest];
}

async function createProgram(args: string[]): Promise<Command> {
  const program = new Command('heal')
    .description('Finds the test gap that will hurt next, and closes it with tests that it has proved.')
    .version(packageVersion())
    .option('--project <dir>', 'work in this repository', '.')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => undefined })
    .helpCommand(false)
    .exitOverride();
  for (const [group, entries] of Object.entries(COMMAND_GROUPS)) {
    for (const { name, summary, load } of entries) {
      const command = program.command(name).description(summary).helpGroup(group);
      if (args.includes(name)) (await load()).define(command);
    }
  }
  return program;
}

function usageError(error: CommanderError): HealError {
  const message = error.code === 'commander.help' ? 'a subcommand is missing' : error.message.replace(/^error: /, '');
  return new HealError('usage', message.replaceAll('\n', ' '), 'Add --help to see what the command takes.');
}

function wantsJson(args: string[]): boolean {
  return args.includes('--json') || /(^| )--format[ =]json( |$)/.test(args.join(' '));
}

function fail(error: HealError, asJson: boolean): void {
  const { code, message, hint } = error;
  process.exitCode = 2;
  if (asJson) printJson({ version: 1, error: { code, message, hint } } satisfies ErrorDocument);
  printAside(printableBlock(`heal: ${message}\n      ${hint}`));
  if (process.env.HEAL_DEBUG === '1') printAside(inspect(error));
}
