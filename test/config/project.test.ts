import { expect, it } from 'vitest';
import { openProject } from '../../src/config/project.ts';
import { Sandbox } from '../support/sandbox.ts';

function open(files) {
  const sandbox = new Sandbox();
  sandbox.write({ '.git/HEAD': 'ref: refs/heads/main\n', ...files });
  return openProject(sandbox.root);
}

function refusal(text) {
  try {
    return open({ 'heal.toml': text });
  } catch ({ message, hint }) {
    return `${message} ${hint}`;
  }
}

const SETTINGS = '# ours\n[git]\nsince_days = 30\n';

it.each([
  ['CRLF', SETTINGS.replaceAll('\n', '\r\n')],
  ['a UTF-8 mark', `\ufeff${SETTINGS}`],
  ['UTF-16LE', Buffer.from(`\ufeff${SETTINGS}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${SETTINGS}`, 'utf16le').swap16()],
  ['Latin-1 in a comment', Buffer.from(`# é\n${SETTINGS}`, 'latin1')],
])('reads a file saved with %s', (_, content) => {
  expect(open({ 'heal.toml': content }).config.git.since_days).toBe(30);
});

it.each([
  ['[git]\n\nsince_day = 1', 'heal.toml:3: unknown key git.since_day. Did you mean git.since_days?'],
  ['[GIT]\nsince_days = 1', 'heal.toml:1: unknown key GIT. Did you mean git?'],
  ['#\nsince_days = 1', 'heal.toml:2: unknown key since_days. Did you mean git.since_days?'],
  ['#\ntests = { efort = "low" }', 'heal.toml:2: unknown key tests.efort. Did you mean tests.effort?'],
  [
    '[metrics.ccn]\nfloor_ok = 1\n[metrics.skip_ratio]\nfloor_ok = nan',
    'heal.toml:4: metrics.skip_ratio.floor_ok cannot be NaN. It must be a number.',
  ],
  ['[tests]\neffort = "max"', 'heal.toml:2: tests.effort cannot be "max". It must be one of "low", "medium", "high".'],
  [
    '[[project.workspaces]]\nexclude_paths = []',
    'heal.toml:1: project.workspaces.path is missing. Add it to that table.',
  ],
  ['[[project.workspaces]]\npath = "../x"', 'heal.toml:2: project.workspaces.path cannot be "../x".'],
  ['[metrics.ccn]\nfloor_ok = 30', 'heal.toml:1: metrics.ccn has floor_ok (30) above floor_critical (25).'],
  ['git = [1]', 'heal.toml:1: '],
  ['[git]\nreader = “git”', 'Replace the curly quotes'],
  ['[git]\rsince_days = 1\r', 'LF or CRLF'],
  ['[git]\nexclude_paths = ["src\\gen"]', 'Write paths with /'],
])('refuses %j with its line and the mend', (text, expected) => {
  expect(refusal(text)).toContain(expected);
});

it('says so when the file is misnamed', () => {
  expect(open({ 'Heal.toml.txt': SETTINGS }).notices).toEqual(['Heal.toml.txt is not read. Rename it to heal.toml.']);
});

it("reads the Rust tool's file where there is no heal.toml, with one notice", () => {
  const files = { '.heal/config.toml': `${SETTINGS}[features.docs]\nenabled = true\n` };
  expect(open(files)).toMatchObject({
    config: { git: { since_days: 30 } },
    notices: [expect.stringContaining('features.docs')],
  });
  expect(open({ ...files, 'heal.toml': '' })).toMatchObject({ config: { git: { since_days: 90 } }, notices: [] });
});
