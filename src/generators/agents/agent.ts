// The user's own coding agent, headless, in the scratch copy.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { launcherFor } from '../../runners/tree.ts';
import { HealError, unlessThrown } from '../../system/errors.ts';
import { statIfPresent } from '../../system/files.ts';
import { type ProcessResult, runProcess } from '../../system/process.ts';
import { briefMarkdown } from '../brief-markdown.ts';
import type { Brief } from '../brief.ts';
import type { CallPlace, CallResult, Generator, GeneratorSettings } from '../generator.ts';
import { without } from '../withheld.ts';
import type { AgentClient, Transcript } from './client.ts';
import { TOO_OLD, quoted, troubleOf } from './troubles.ts';

const PREFLIGHT_LIMIT_MS = 60_000;

export function agentGenerator(client: AgentClient, settings: GeneratorSettings): Generator {
  return {
    name: client.name,
    local: false,
    repairs: true,
    countsCost: client.countsCost,
    takesModel: true,
    preflight: () => preflight(client),
    call: (brief, place) => call(client, settings, brief, place),
  };
}

/** From the user's PATH alone: the copy's PATH starts with programs that the repository chose. */
function programOf({ name, title, npmPackage }: AgentClient): string {
  const found = (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .flatMap((folder) => [`${name}.exe`, name].map((file) => path.join(folder, file)))
    .find((file) => statIfPresent(file)?.isFile());
  if (found) return found;
  throw new HealError(
    'agent_missing',
    `The generator is ${title}, and \`${name}\` is not on PATH.`,
    `Install it with \`npm install -g ${npmPackage}\`, or pass --generator builtin.`,
  );
}

async function preflight(client: AgentClient): Promise<string> {
  const program = programOf(client);
  const run = async (args: string[]): Promise<ProcessResult> => {
    const result = await runProcess(program, args, { cwd: os.tmpdir(), timeoutMs: PREFLIGHT_LIMIT_MS });
    if (!TOO_OLD.wording.test(result.stderr)) return result;
    throw new HealError(TOO_OLD.code, `${client.title} is too old for heal.`, TOO_OLD.mend(client));
  };
  const { exitCode, stdout, stderr } = await run(['--version']);
  if (exitCode !== 0) {
    const hint = `Install it again: npm install -g ${client.npmPackage}`;
    throw new HealError('agent_missing', `${program} does not start. ${quoted(stderr)}`.trim(), hint);
  }
  if (!(await client.isLoggedIn(run))) {
    throw new HealError('agent_login', `${client.title} is not logged in.`, client.login);
  }
  return [client.title, ...(/\d+\.\d+\S*/.exec(stdout) ?? [])].join(' ');
}

async function call(
  client: AgentClient,
  { model, timeoutSeconds }: GeneratorSettings,
  brief: Brief,
  { tree, environment, withheld, budgetUsd, progress, ...place }: CallPlace,
): Promise<CallResult> {
  const { root } = tree;
  const aside = fs.mkdtempSync(path.join(place.aside, 'agent-'));
  const { args, env } = client.launch({ root, aside, model, budgetUsd });
  const transcript: Transcript = { denied: [] };
  const result = await launcherFor(tree, 'generator')(programOf(client), args, {
    cwd: root,
    env: { ...environment, ...without(withheld, ({ name }) => client.logsInWith(name)), ...env },
    input: `${briefMarkdown(brief)}\n${closingWords(client)}\n`,
    timeoutMs: timeoutSeconds * 1000,
    onStdout: eventReader((event) => {
      client.read(event, transcript);
      progress(quoted(transcript.activity?.replaceAll(`${root}${path.sep}`, '') ?? ''));
    }),
  }).finally(() => fs.rmSync(aside, { recursive: true, force: true }));
  return {
    ...troubleOf(client, transcript, result, timeoutSeconds),
    usage: transcript.usage ?? null,
    remark: transcript.lastWords && `${client.title} said: ${quoted(transcript.lastWords)}`,
  };
}

function closingWords({ abilities }: AgentClient): string {
  return (
    `The current folder is a copy of the project. ${abilities} Nobody can answer a question. ` +
    'When you have written the files, stop: heal runs the tests and comes back with any failure.'
  );
}

/** Takes text as it arrives, and hands on each line that is a JSON object. */
function eventReader(onEvent: (event: object) => void): (text: string) => void {
  let rest = '';
  return (text) => {
    const lines = `${rest}${text}`.split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines.filter((each) => each.startsWith('{'))) {
      // A wrapper script may print lines of its own.
      unlessThrown(() => onEvent(JSON.parse(line) as object));
    }
  };
}
