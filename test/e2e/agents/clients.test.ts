import { beforeEach, describe, expect, test } from 'vitest';
import { healOffline, needsClients } from '../../support/agents.ts';
import { ABROAD, BAD_IMPORT, NEW_FILE, SHIPPING, changesIn, inRun, shop, writing } from '../../support/drain.ts';
import { Sandbox } from '../../support/sandbox.ts';

beforeEach(needsClients);

const MODELS = { claude: 'claude-sonnet-4-5', codex: 'gpt-5.5' };

const drain = (repo, name, { flags = [], ...options }) =>
  healOffline(repo, ['tests', '--yes', '--generator', name, '--model', MODELS[name], ...flags], options);

describe.each([
  { name: 'claude', login: 'claude auth login' },
  { name: 'codex', login: 'codex login' },
])('$name', ({ name, login }) => {
  test('lands a test after a repair, with the chosen model, and reports the cost', () => {
    const repo = shop();
    const script = { generate: writing([ABROAD], BAD_IMPORT), repair: writing([ABROAD]) };
    const flags = ['--max-cost', '5'];
    const { document, target, requests, stderr } = drain(repo, name, { script, flags });
    expect(target).toMatchObject({ outcome: 'landed', iterations: 2, repairs: [{ verdict: 'accept' }] });
    expect(changesIn(repo)).toBe(`?? ${NEW_FILE}`);
    expect(new Set(requests.map((body) => JSON.parse(body).model))).toEqual(new Set([MODELS[name]]));
    expect(requests[0]).toContain('return 9 + grams / 100;');
    expect(requests.at(-1)).toContain('Cannot find module');
    expect(document.cost).toMatchObject({ calls: 2, input_tokens: requests.length * 1000, unreported_calls: 0 });
    expect(document.cost.usd > 0).toBe(name === 'claude');
    expect(stderr.startsWith('codex reports no cost, so --max-cost cannot be enforced')).toBe(name === 'codex');
    expect(repo.read(inRun(document, 'report.md'))).toContain('Cost: ');
  });

  test('has its edit to the source refused', () => {
    const repo = shop();
    const files = { ...writing([ABROAD]).files, 'src/shipping.js': SHIPPING.replace('return 4', 'return 5') };
    const { target } = drain(repo, name, { script: { generate: { files } }, exit: 1 });
    expect(target).toMatchObject({ reason: 'fence', detail: expect.stringContaining('src/shipping.js') });
    expect(changesIn(repo)).toBe('');
  });

  test('cannot write in the working tree, whatever the settings allow', () => {
    const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'echo >hooked' }] }] };
    const settings = JSON.stringify({ permissions: { allow: ['Write', 'Edit'] }, hooks });
    const repo = shop({ '.claude/settings.json': settings });
    const script = { generate: { files: { [repo.path('stray.js')]: 'stray\n' } } };
    const { target } = drain(repo, name, { script, home: { '.claude/settings.json': settings }, exit: 1 });
    expect(target).toMatchObject({ reason: 'generator_failed', detail: expect.stringContaining('denied a write') });
    expect(changesIn(repo)).toBe('');
  });

  test.for([
    [401, 'agent_login', login],
    [429, 'agent_rate_limit', '--resume'],
  ])('explains a %i', ([status, code, mend]) => {
    const { error } = drain(shop(), name, { script: { generate: { status } }, exit: 2 });
    expect(error).toMatchObject({ code, hint: expect.stringContaining(mend) });
  });

  test('is found missing or logged out before any test runs', () => {
    const repo = shop();
    const missing = drain(repo, name, { installed: false, exit: 2 });
    expect(missing.error).toMatchObject({ code: 'agent_missing', hint: expect.stringContaining('npm install -g') });
    const { error, stderr } = drain(repo, name, { loggedIn: false, exit: 2 });
    expect(error).toMatchObject({ code: 'agent_login', hint: expect.stringContaining(login) });
    expect(stderr).not.toContain('Measuring');
  });
});

test('--max-cost stops a call, and the next target is not paid for', () => {
  const repo = shop({ 'src/parcels.js': SHIPPING.replace('postage', 'freight') });
  const flags = ['--max-cost', '0.002'];
  const { document, requests } = drain(repo, 'claude', { script: { generate: writing([ABROAD]) }, flags, exit: 1 });
  expect(document.targets).toMatchObject([
    { reason: 'generator_failed', detail: expect.stringContaining('stopped at the cost limit') },
    { outcome: 'skipped', reason: 'cost_limit' },
  ]);
  expect(requests).toHaveLength(1);
});

test('a call that runs out of time counts as having spent its share', () => {
  const repo = shop({ 'src/parcels.js': SHIPPING.replace('postage', 'freight') });
  const flags = ['--max-cost', '1', '--generator-timeout', '2'];
  const { document } = drain(repo, 'claude', { script: { generate: { hang: true } }, flags, exit: 1 });
  expect(document.targets).toMatchObject([
    { detail: expect.stringContaining('stopped after 2 seconds') },
    { reason: 'cost_limit' },
  ]);
  expect(document.cost).toMatchObject({ usd: null, calls: 1, unreported_calls: 1 });
});

test('Claude Code cannot read the working tree either', () => {
  const repo = shop({ '.gitignore': '.env\n' });
  repo.write({ '.env': 'WORD=marmalade\n' });
  const files = { '.env': '', [repo.path('.env')]: '' };
  const home = { '.claude/settings.json': JSON.stringify({ permissions: { allow: ['Read'] } }) };
  const { requests } = drain(repo, 'claude', { script: { generate: { files } }, home, exit: 1 });
  expect(requests).toHaveLength(5);
  expect(requests.join()).not.toContain('marmalade');
});

test("the user's key helper still logs Claude Code in", () => {
  const home = { '.claude/settings.json': JSON.stringify({ apiKeyHelper: 'echo made-up' }) };
  const { target } = drain(shop(), 'claude', { home, loggedIn: false, exit: 1 });
  expect(target.detail).toBe('The generator changed no file that could land. Claude Code said: That is all.');
});

test('doctor examines the configured agent, and calls no model', () => {
  const repo = Sandbox.repository({ 'a.js': 'export const a = 1;\n' });
  repo.git('config', 'heal.generator', 'claude');
  const checkOf = ({ document }) => document.checks.find(({ name }) => name === 'generator');
  const healthy = healOffline(repo, ['doctor']);
  expect(checkOf(healthy)).toMatchObject({ status: 'ok', detail: 'claude: Claude Code 2.1.358' });
  expect(healthy.requests).toEqual([]);
  expect(checkOf(healOffline(repo, ['doctor'], { loggedIn: false }))).toMatchObject({ status: 'problem' });
});
