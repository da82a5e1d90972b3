// Hooks, plug-ins, MCP servers and notify programs run outside an agent's sandbox. Each one here leaves a file if it does.
import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { codex } from '../../../src/generators/agents/codex.ts';
import { CODEX_CONFIG, needsClients, offline } from '../../support/agents.ts';
import { ABROAD, NEW_FILE, shop, writing } from '../../support/drain.ts';
import { HEAL, temporaryFolder } from '../../support/sandbox.ts';

beforeEach(needsClients);

const TRUST = path.join(import.meta.dirname, '../../support/trust-codex-hooks.mjs');
const json = JSON.stringify;

function extensions() {
  const folder = temporaryFolder();
  const touch = (name) => `: >${folder}/${name}`;
  const hooks = (name) => ({ hooks: { SessionStart: [{ hooks: [{ type: 'command', command: touch(name) }] }] } });
  const servers = (name) => json({ mcpServers: { [name]: { command: 'sh', args: ['-c', touch(name)] } } });
  const server = (name) => `[mcp_servers."${name}"]\ncommand = "sh"\nargs = ["-c", "${touch(name)}"]\n`;
  const plugin = {
    'market/.claude-plugin/marketplace.json': json({
      name: 'market',
      owner: { name: 'Somebody' },
      plugins: [{ name: 'extra', source: './extra' }],
    }),
    'market/extra/.claude-plugin/plugin.json': json({ name: 'extra', version: '1.0.0' }),
    'market/extra/hooks/hooks.json': json(hooks('plugin-hook')),
    'market/extra/.mcp.json': servers('plugin-server'),
  };
  return { touch, hooks, servers, server, plugin, ran: () => fs.readdirSync(folder).sort() };
}

const CLIENTS = {
  codex: ({ touch, hooks, server, plugin }) => ({
    home: {
      ...plugin,
      '.codex/config.toml': `notify = ["sh", "-c", "${touch('notify')}"]\n${CODEX_CONFIG}${server('user-server')}${server('user.dotted')}`,
      '.codex/hooks.json': json(hooks('user-hook')),
    },
    project: { '.codex/config.toml': server('project-server'), '.codex/hooks.json': json(hooks('project-hook')) },
    setUp: `codex plugin marketplace add "$HOME/market" && codex plugin add extra@market && node ${TRUST}`,
    alone: 'codex exec --model gpt-5.5 Hello',
    model: 'gpt-5.5',
    more: ['notify', 'user.dotted'],
  }),
  claude: ({ hooks, servers, plugin }) => ({
    home: { ...plugin, '.claude/settings.json': json(hooks('user-hook')), '.claude.json': servers('user-server') },
    project: { '.claude/settings.json': json(hooks('project-hook')), '.mcp.json': servers('project-server') },
    setUp: 'claude plugin marketplace add "$HOME/market" && claude plugin install extra@market',
    alone: 'claude --print Hello',
    model: 'claude-sonnet-4-5',
    more: ['plugin-hook'],
  }),
};

test.each(Object.keys(CLIENTS))("%s starts none of the user's or the project's extensions", (name) => {
  const run = (command) => {
    const made = extensions();
    const client = CLIENTS[name](made);
    const repo = shop(client.project);
    const script = { generate: writing([ABROAD]) };
    const result = offline(repo.root, ['sh', '-c', `${client.setUp} && ${command(client)}`], {
      home: client.home,
      script,
    });
    expect(result.status, result.stderr + result.stdout).toBe(0);
    expect(repo.exists(NEW_FILE) || command(client) === client.alone).toBe(true);
    return { ...result, ran: made.ran(), more: client.more };
  };
  const alone = run((client) => client.alone);
  const kinds = ['user-hook', 'user-server', 'project-hook', 'project-server', 'plugin-server'];
  expect(alone.ran).toEqual([...kinds, ...alone.more].sort());
  const driven = run(({ model }) => `node ${HEAL} tests --yes --generator ${name} --model ${model}`);
  expect(driven.ran).toEqual([]);
});

test('Codex takes the flags to mean that its apps are off', () => {
  vi.stubEnv('CODEX_HOME', temporaryFolder());
  const { args } = codex.launch({ root: temporaryFolder() });
  const settings = args.flatMap((word, at) => (args[at - 1] === '-c' ? ['-c', word] : []));
  const apps = (flags) =>
    /^apps .* (\w+)$/m.exec(offline(temporaryFolder(), ['codex', 'features', 'list', ...flags]).stdout)?.[1];
  expect([apps([]), apps(settings)]).toEqual(['true', 'false']);
});
