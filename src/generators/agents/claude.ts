import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { readJson } from '../../system/files.ts';
import type { AgentClient, Transcript } from './client.ts';

const MOST_TURNS = 40;
/** By default it retries a refused key for three minutes. */
const RETRIES = '3';
const WRITING_TOOLS = ['Write', 'Edit'];

/** What `--restricted` would drop of the user's settings, and a call cannot do without. */
const LOGIN_SETTINGS = ['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'gcpAuthRefresh', 'env', 'model'];

/** With one of these on, the cloud's credentials are its login. */
const CLOUDS: [flag: string, login: RegExp][] = [
  ['CLAUDE_CODE_USE_BEDROCK', /^AWS_/],
  ['CLAUDE_CODE_USE_VERTEX', /^(GOOGLE|GCLOUD|CLOUDSDK)_/],
  ['CLAUDE_CODE_USE_FOUNDRY', /^AZURE_/],
];

const LIMITS: Record<string, Transcript['limit']> = { error_max_budget_usd: 'cost', error_max_turns: 'turns' };

interface Block {
  type: string;
  name?: string;
  input?: { file_path?: string; pattern?: string };
}

interface ClaudeEvent {
  type?: string;
  subtype?: string;
  message?: { content?: Block[] };
  is_error?: boolean;
  api_error_status?: number | null;
  result?: string;
  errors?: string[];
  total_cost_usd?: number;
  usage?: Partial<Record<`${'input' | 'output' | 'cache_read_input' | 'cache_creation_input'}_tokens`, number>>;
  permission_denials?: { tool_name: string; tool_input?: Block['input'] }[];
}

export const claude: AgentClient = {
  name: 'claude',
  title: 'Claude Code',
  npmPackage: '@anthropic-ai/claude-code',
  login: 'Run `claude auth login`, or set ANTHROPIC_API_KEY.',
  countsCost: true,
  abilities: 'You can read and edit its files, and run nothing.',
  // A client from before `auth` would send the two words to a model. The flag makes it refuse instead.
  isLoggedIn: async (run) => !/"loggedIn":\s*false/.test((await run(['auth', 'status', '--json'])).stdout),
  logsInWith,
  launch({ aside, model, budgetUsd }) {
    const settings = path.join(aside, 'settings.json');
    fs.writeFileSync(settings, JSON.stringify(carriedSettings()), { mode: 0o600 });
    const args = [
      ...['--print', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'],
      // No hook, plug-in or permission of the repository's or the user's applies, so the file tools stay in the copy.
      ...['--restricted', '--settings', settings, '--strict-mcp-config', '--disable-slash-commands'],
      ...['--tools', ['Read', 'Glob', 'Grep', ...WRITING_TOOLS].join(), '--permission-mode', 'acceptEdits'],
      ...['--max-turns', String(MOST_TURNS)],
      ...(budgetUsd === undefined ? [] : ['--max-budget-usd', budgetUsd.toFixed(4)]),
      ...(model === undefined ? [] : [`--model=${model}`]),
    ];
    return { args, env: { CLAUDE_CODE_MAX_RETRIES: process.env.CLAUDE_CODE_MAX_RETRIES ?? RETRIES } };
  },
  read(raw, transcript) {
    const event = raw as ClaudeEvent;
    const use = event.type === 'assistant' && event.message?.content?.findLast(({ type }) => type === 'tool_use');
    if (use) transcript.activity = `${use.name} ${use.input?.file_path ?? use.input?.pattern ?? ''}`;
    if (event.type === 'result') readResult(event, transcript);
  },
};

function logsInWith(variable: string): boolean {
  const settings = carriedSettings();
  const environment = { ...process.env, ...(settings.env as object | undefined) };
  return (
    /^(ANTHROPIC|CLAUDE)_/.test(variable) ||
    CLOUDS.some(([flag, login]) => environment[flag] && login.test(variable)) ||
    String(settings.apiKeyHelper).split(/\W+/).includes(variable)
  );
}

function carriedSettings(): Record<string, unknown> {
  const folder = process.env.CLAUDE_CONFIG_DIR ?? path.join(os.homedir(), '.claude');
  const own = readJson<{ permissions: { deny?: string[] } }>(path.join(folder, 'settings.json'));
  const login = Object.entries(own).filter(([key]) => LOGIN_SETTINGS.includes(key));
  return { ...Object.fromEntries(login), permissions: { deny: own.permissions?.deny ?? [] } };
}

/** An API error has the subtype `success`, so only `is_error` tells. */
function readResult(event: ClaudeEvent, transcript: Transcript): void {
  const { usage = {}, permission_denials: denials = [], result, errors = [] } = event;
  const cached = (usage.cache_read_input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0);
  transcript.usage = {
    usd: event.total_cost_usd ?? null,
    input_tokens: (usage.input_tokens ?? 0) + cached,
    output_tokens: usage.output_tokens ?? 0,
  };
  transcript.denied = denials
    .filter(({ tool_name }) => WRITING_TOOLS.includes(tool_name))
    .map(({ tool_input }) => tool_input?.file_path ?? 'a file');
  transcript.limit = LIMITS[event.subtype ?? ''];
  if (!event.is_error) transcript.lastWords = result;
  else if (!transcript.limit) {
    transcript.error = { text: result ?? errors.join(' '), status: event.api_error_status ?? undefined };
  }
}
