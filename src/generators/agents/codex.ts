import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parse } from 'smol-toml';
import { unlessThrown } from '../../system/errors.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import type { AgentClient } from './client.ts';

const CONFINEMENT = [
  'approval_policy="never"',
  'web_search="disabled"',
  'allow_login_shell=false',
  'notify=[]',
  'sandbox_workspace_write.writable_roots=[]',
  'sandbox_workspace_write.network_access=false',
  'sandbox_workspace_write.exclude_slash_tmp=true',
  'sandbox_workspace_write.exclude_tmpdir_env_var=true',
  'features.unbounded_connection_retries=false',
  // Its commands do not get its key.
  'shell_environment_policy.ignore_default_excludes=false',
  // A snapshot would bring back what the user's shell profile exports.
  'features.shell_snapshot=false',
  // These act outside its sandbox.
  ...['apps', 'plugins', 'hooks', 'browser_use', 'computer_use', 'skill_mcp_dependency_install'].map(
    (feature) => `features.${feature}=false`,
  ),
];

interface CodexEvent {
  type?: string;
  item?: { type?: string; text?: string; command?: string; status?: string; changes?: { path: string }[] };
  error?: { message?: string };
  usage?: { input_tokens?: number; output_tokens?: number };
}

export const codex: AgentClient = {
  name: 'codex',
  title: 'Codex',
  npmPackage: '@openai/codex',
  login: 'Run `codex login`, or set CODEX_API_KEY.',
  countsCost: false,
  abilities: 'You can edit its files and run commands there, with no network. Install nothing.',
  async isLoggedIn(run) {
    // `login status` knows neither of these.
    if (process.env.CODEX_API_KEY || (userConfig().model_provider ?? 'openai') !== 'openai') return true;
    return !/not logged in/i.test((await run(['login', 'status'])).stderr);
  },
  logsInWith(variable) {
    const { model_provider = '', model_providers = {} } = userConfig();
    const named = JSON.stringify(model_providers[model_provider] ?? {}).split(/\W+/);
    const isBedrock = model_provider.includes('bedrock') && variable.startsWith('AWS_');
    return /^(CODEX|OPENAI)_/.test(variable) || named.includes(variable) || isBedrock;
  },
  launch({ root, model }) {
    // MCP servers run outside its sandbox too. The project's go with the rest of its settings, once it is not trusted.
    const servers = tableOf('mcp_servers', Object.keys(userConfig().mcp_servers ?? {}), 'enabled=false');
    const distrust = tableOf('projects', [...new Set([root, fs.realpathSync(root)])], 'trust_level="untrusted"');
    const args = [
      ...['exec', '--json', '--ephemeral', '--skip-git-repo-check', '--ignore-rules'],
      ...['--cd', root, '--sandbox', 'workspace-write'],
      ...[...CONFINEMENT, servers, distrust].flatMap((setting) => ['-c', setting]),
      ...(model === undefined ? [] : [`--model=${model}`]),
      '-',
    ];
    return { args };
  },
  // An `error` event is often only a retry. `turn.failed` is the end.
  read(raw, transcript) {
    const { type, item = {}, error, usage } = raw as CodexEvent;
    const files = item.changes?.map((change) => change.path) ?? [];
    if (item.command ?? files[0]) transcript.activity = item.command ?? `Edit ${files.join(', ')}`;
    if (item.type === 'file_change' && item.status === 'failed') transcript.denied.push(...files);
    if (item.type === 'agent_message') transcript.lastWords = item.text;
    if (type === 'turn.completed') {
      transcript.usage = {
        usd: null,
        input_tokens: usage?.input_tokens ?? 0,
        output_tokens: usage?.output_tokens ?? 0,
      };
    } else if (type === 'turn.failed') {
      const text = error?.message ?? '';
      transcript.error = { text, status: Number(/\bstatus:? (\d{3})\b/.exec(text)?.[1]) || undefined };
    }
  },
  refusalIn: (stderr) => (/patch rejected: writing/.test(stderr) ? 'a file outside the copy' : undefined),
};

/** Inline, because `-c` splits a key at every dot, quoted or not. */
function tableOf(table: string, keys: string[], setting: string): string {
  return `${table}={${keys.map((key) => `${JSON.stringify(key)}={${setting}}`).join()}}`;
}

/** Codex says what is wrong with a damaged file better than we could. */
function userConfig(): { model_provider?: string; model_providers?: Record<string, object>; mcp_servers?: object } {
  const folder = process.env.CODEX_HOME ?? path.join(os.homedir(), '.codex');
  return unlessThrown(() => parse(readTextOrEmpty(folder, 'config.toml'))) ?? {};
}
