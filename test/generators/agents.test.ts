// How heal reads an agent's client, which here is a script that prints a transcript. test/e2e/agents runs the real ones.
import { expect, test } from 'vitest';
import { linkTools } from '../support/agents.ts';
import { changesIn, shop } from '../support/drain.ts';
import { Sandbox } from '../support/sandbox.ts';

/** No client but the script is on PATH, and HOME is empty. */
function drainThrough(name, events, exit) {
  const box = new Sandbox();
  const env = { PATH: linkTools(box, ['git', 'sh', 'cp']), HOME: box.root };
  const script = `#!/bin/sh
case "$1" in --version | auth | login) echo 9.9.9 && exit ;; esac
echo "$@" >'${box.path('arguments')}'
while read -r line; do echo "$line"; done >'${box.path('prompt')}'
${events.map((event) => `echo '${JSON.stringify(event)}'`).join('\n')}
`;
  box.write({ [`bin/${name}`]: script }, 0o755);
  const repo = shop();
  const document = repo.json(['tests', '--yes', '--generator', name, '--model', 'small'], {
    env: { ...env, CLAUDE_CONFIG_DIR: box.root, CODEX_HOME: box.root },
    exit,
  });
  expect(changesIn(repo)).toBe('');
  expect(box.read('prompt')).toContain('postage');
  return { document, words: box.read('arguments') };
}

test("Claude Code's rate limit stops the drain, although it calls the result a success", () => {
  const result = { type: 'result', subtype: 'success', is_error: true, api_error_status: 429, result: 'Slow down' };
  const { document, words } = drainThrough('claude', [result], 2);
  expect(document.error).toMatchObject({ code: 'agent_rate_limit', message: expect.stringContaining('Slow down') });
  expect(words).toMatch(/--restricted .*--tools Read,Glob,Grep,Write,Edit .*--model=small/);
});

test('a write that Codex was denied is the reason that its target has no tests', () => {
  const denied = { type: 'file_change', status: 'failed', changes: [{ path: 'test/postage.test.js' }] };
  const events = [
    { type: 'item.completed', item: denied },
    { type: 'turn.completed', usage: { input_tokens: 120, output_tokens: 30 } },
  ];
  const { document, words } = drainThrough('codex', events, 1);
  expect(document.targets[0].detail).toContain('Codex was denied a write to test/postage.test.js');
  expect(words).toMatch(/--sandbox workspace-write .*network_access=false/);
});

test('a Claude Code from before `auth` is found too old, and is given no prompt', () => {
  const box = new Sandbox();
  const env = { PATH: linkTools(box, ['git', 'sh']), HOME: box.root };
  const script = `#!/bin/sh
case "$*" in --version) echo 2.0.76 ;; *--*) echo "error: unknown option" >&2 && exit 1 ;; *) : >'${box.path('prompted')}' ;; esac
`;
  box.write({ 'bin/claude': script }, 0o755);
  expect(shop().json(['tests', '--yes', '--generator', 'claude'], { env, exit: 2 }).error.code).toBe('agent_too_old');
  expect(box.exists('prompted')).toBe(false);
});
