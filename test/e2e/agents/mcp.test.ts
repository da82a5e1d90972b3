// The real clients start `heal mcp` from the settings that heal wrote, and the scripted model calls a tool.
import { beforeEach, expect, test } from 'vitest';
import { CODEX_CONFIG, needsClients, offline } from '../../support/agents.ts';
import { GOLD, nodeTests, shop } from '../../support/proof.ts';
import { PROJECT_ROOT } from '../../support/sandbox.ts';

beforeEach(needsClients);

const FILE = 'test/gold.test.js';
const script = { generate: { call: { tool: 'prove', input: { files: [FILE] } } } };

function withNewTest() {
  const repo = shop();
  repo.write({ [FILE]: nodeTests(GOLD) });
  return repo;
}

/** The tool's answer comes back to the model as text within the request's JSON. */
function expectVerdictToReachModel({ requests, stdout, stderr }) {
  const last = requests.at(-1)?.replaceAll('\\', '');
  expect(last, stdout + stderr).toMatch(/"name":"gold","line":5,"verdict":"keep".*"fails_when":"src\/price.js:\d/);
}

test('Claude Code proves a test through the registered server', () => {
  const repo = withNewTest();
  repo.json(['skills', 'install', '--mcp']);
  const home = { '.claude/settings.json': '{ "enabledMcpjsonServers": ["heal"] }' };
  const command = ['claude', '--print', 'Prove it', '--allowedTools', 'mcp__heal__prove'];
  expectVerdictToReachModel(offline(repo.root, command, { script, home }));
});

test('the plug-in carries the server', () => {
  const allowed = ['--allowedTools', 'mcp__plugin_heal_heal__prove'];
  const command = ['claude', '--print', 'Prove it', '--plugin-dir', PROJECT_ROOT, ...allowed];
  expectVerdictToReachModel(offline(withNewTest().root, command, { script }));
});

test('Codex proves a test through the registered server', () => {
  const repo = withNewTest();
  repo.json(['skills', 'install', '--mcp']);
  const home = { '.codex/config.toml': `${CODEX_CONFIG}\n[projects."${repo.root}"]\ntrust_level = "trusted"\n` };
  const approved = ['-c', 'mcp_servers.heal.default_tools_approval_mode="approve"'];
  expectVerdictToReachModel(
    offline(repo.root, ['codex', 'exec', '--model', 'gpt-5.5', ...approved, 'Prove it'], { script, home }),
  );
});
