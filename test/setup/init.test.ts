import { expect, it } from 'vitest';
import { findingsIn, functionText, measuredRepository } from '../support/measured.ts';
import { nudgesOnCommit } from '../support/nudges.ts';
import { Sandbox } from '../support/sandbox.ts';

const HITS = { 'a.js': 0, 'b.js': 20, 'c.js': 40, 'd.js': 60, 'e.js': 80 };

it('writes the settings, calibrates and installs the nudge, and a second run changes nothing', () => {
  const sandbox = measuredRepository(HITS);
  expect(sandbox.json(['init', '--yes'])).toMatchObject({
    config: { action: 'written' },
    coverage: { state: 'complete' },
    calibration: { updated: ['coverage_pct', 'test_hotspot'] },
    problems: [],
  });
  sandbox.write({ 'heal.toml': 'metrics.top_n = 2\n' });
  expect(sandbox.json(['init'])).toMatchObject({
    config: { action: 'kept' },
    calibration: { updated: [] },
    hook: { changed_files: [] },
  });
  expect([sandbox.read('heal.toml'), nudgesOnCommit(sandbox)]).toEqual(['metrics.top_n = 2\n', 1]);
});

it('refuses broken settings, and with --force keeps them aside', () => {
  const sandbox = Sandbox.repository({ 'heal.toml': '[[[' });
  expect(sandbox.json(['init'], { exit: 2 }).error.message).toMatch(/^heal\.toml:1/);
  expect(sandbox.exists('.git/hooks/post-commit')).toBe(false);
  expect(sandbox.read(sandbox.json(['init', '--force']).config.backup)).toBe('[[[');
});

it('leaves the tree as it was when a later step fails', () => {
  const sandbox = Sandbox.repository({ '.heal/findings/accepted.json': '{"cut' });
  expect(sandbox.json(['init'], { exit: 2 }).error.message).toMatch(/findings\/accepted\.json is damaged/);
  expect(sandbox.git('status', '--porcelain')).toBe('');
});

it('does the rest when hooks are turned off, and before the first commit', () => {
  const sandbox = Sandbox.repository();
  sandbox.git('config', 'core.hooksPath', '/dev/null');
  const { status, stdout } = sandbox.heal(['init']);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/✓ Wrote heal\.toml\.\n! Hooks are turned off[^]*heal coverage/),
  ]);
});

it("carries over the Rust tool's settings and accepted findings, and leaves its files alone", async () => {
  const sandbox = measuredRepository(HITS);
  const entry = (metric, file, symbol) => [
    `${metric}:${file}:${symbol}:0123456789abcdef`,
    { metric, file, reason: 'known', accepted_at: '2023-01-01T00:00:00Z', severity: 'high', summary: '' },
  ];
  const accepted = [
    entry('coverage_pct', 'a.js', '*'),
    entry('ccn', 'cart.js', 'total'),
    entry('lcom', 'cart.js', 'Cart'),
  ];
  sandbox.commit({
    'cart.js': `class Cart {\n${functionText('total', 30).replace('function ', '')}}\n`,
    '.heal/config.toml': '[git]\nsince_days = 30\n[metrics.lcom]\nmin_cluster_count = 2\n',
    '.heal/findings/accepted.json': JSON.stringify(Object.fromEntries(accepted)),
  });
  expect(sandbox.json(['init']).acceptances).toEqual({ imported: 2, passed_over: 1 });
  expect(sandbox.read('heal.toml')).toMatch(/\[git\]\nsince_days = 30\n$/);
  const ids = (await findingsIn(sandbox)).filter((finding) => finding.accepted).map(({ id }) => id);
  expect(ids).toEqual(['coverage_pct:a.js:*', 'ccn:cart.js:Cart.total']);
  expect(sandbox.git('diff', '--stat')).toBe('');
});
