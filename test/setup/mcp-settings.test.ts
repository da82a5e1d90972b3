import fs from 'node:fs';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

const [CLAUDE, CODEX] = ['.mcp.json', '.codex/config.toml'];
const LAUNCH = { command: 'heal', args: ['mcp'] };
const states = (repo, ...args) => repo.json(['skills', ...args]).mcp.map(({ state }) => state);

test('the server is registered only when that is asked for, and uninstalling leaves nothing', () => {
  const repo = Sandbox.repository({ 'a.js': '' });
  expect(repo.heal(['skills', 'install']).stdout).toContain('`heal skills install --mcp`');
  expect([CLAUDE, CODEX].filter((file) => repo.exists(file))).toEqual([]);

  expect(states(repo, 'install', '--mcp')).toEqual(['installed', 'installed']);
  expect(JSON.parse(repo.read(CLAUDE))).toEqual({ mcpServers: { heal: LAUNCH } });
  expect(parse(repo.read(CODEX)).mcp_servers.heal).toMatchObject(LAUNCH);
  expect(states(repo, 'install')).toEqual(['current', 'current']);

  expect(states(repo, 'uninstall')).toEqual(['removed', 'removed']);
  expect(fs.readdirSync(repo.root).sort()).toEqual(['.git', 'a.js']);
});

test.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])("the user's own settings with %s stay, byte for byte", (_, eol) => {
  const own = {
    [CLAUDE]: '{\n\t"mcpServers": {\n\t\t"db": { "command": "db", "args": ["a", "b"] }\n\t}\n}\n'.replaceAll('\n', eol),
    [CODEX]: '# Ours\nmodel = "m"\n\n[mcp_servers.db]\ncommand = "db" # why\n'.replaceAll('\n', eol),
  };
  const repo = Sandbox.repository(own);
  expect(states(repo, 'install', '--mcp')).toEqual(['installed', 'installed']);
  expect(Object.keys(JSON.parse(repo.read(CLAUDE)).mcpServers).sort()).toEqual(['db', 'heal']);
  expect(repo.git('diff', '--numstat')).toMatch(/^\d+\t0\t.*\n\d+\t0\t/);
  for (const file of [CLAUDE, CODEX]) expect(new Set(repo.read(file).match(/\r?\n/g))).toEqual(new Set([eol]));
  repo.json(['skills', 'uninstall']);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test.each([
  ['edited', '{"mcpServers":{"heal":{"command":"/opt/heal"}}}', '[mcp_servers.heal]\ncommand = "/opt/heal"\n'],
  ['unreadable', '{"mcpServers":{},}', '[mcp_servers\n'],
  ['unreadable', Buffer.from('{"a":"é"}', 'latin1'), Buffer.from('# é\n', 'latin1')],
  ['unreadable', '{"mcpServers":[]}', 'mcp_servers = { db = { command = "db" } }\n'],
])('settings that are %s are left alone: %#', (state, json, toml) => {
  const repo = Sandbox.repository({ [CLAUDE]: json, [CODEX]: toml });
  expect(states(repo, 'install', '--mcp')).toEqual([state, state]);
  repo.json(['skills', 'uninstall']);
  expect(repo.git('status', '--porcelain')).toBe('');
});
