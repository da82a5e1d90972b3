import { expect, it, vi } from 'vitest';
import { functionText, lcovText, measuredRepository } from '../support/measured.ts';
import { Sandbox } from '../support/sandbox.ts';

function nudge(sandbox) {
  const { status, stdout, stderr } = sandbox.heal(['hook', 'commit']);
  expect([status, stderr]).toEqual([0, '']);
  return stdout;
}

it('counts what is critical and high, and the uncovered hotspots', () => {
  const sandbox = measuredRepository({ 'a.js': 0, 'b.js': 25, 'c.js': 45 });
  sandbox.commit({ 'd.js': functionText('f', 30) });
  sandbox.commit({ 'README.md': 'Later.\n' });
  expect(nudge(sandbox)).toBe('heal: recorded · 2 critical, 1 high · heal status\n         · 2 uncovered hotspot\n');
  expect(sandbox.heal(['status']).stdout.split('\n')[1]).toBe('2 critical, 1 high · 2 uncovered hotspot');
});

it.each([
  [{ 'lcov.info': lcovText({ 'a.js': 100 }) }, 'clean'],
  [{ 'lcov.info': null }, 'no coverage report'],
  [{ 'lcov.info': '<html>' }, 'unreadable coverage report'],
  [{ 'lcov.info': lcovText({ 'other.js': 100 }) }, 'coverage report matches no file'],
  [{ 'heal.toml': 'features.test.coverage.enabled = false' }, 'clean'],
  [{ 'lcov.info': null, 'a.js': functionText('f', 15) }, '1 high · no coverage report · heal status'],
])('says clean only when it knows: case %#', (files, expected) => {
  const sandbox = measuredRepository({ 'a.js': 0 });
  sandbox.write(files);
  expect(nudge(sandbox)).toBe(`heal: recorded · ${expected}\n`);
});

it('spends one line on any failure', () => {
  const sandbox = Sandbox.repository({ 'heal.toml': '[git]\nsince_days = "90"\n' });
  expect(nudge(sandbox)).toBe('heal: heal.toml:2: git.since_days cannot be "90". It must be a number.\n');
  expect(nudge(new Sandbox())).toMatch(/^heal: .* not inside a git repository.*\n$/);
});

it('leaves a long cold index to the background', async () => {
  const files = Array.from({ length: 1400 }, (_, n) => [`src/m${n}.js`, functionText(`f${n}`, n === 7 ? 30 : 1)]);
  const sandbox = Sandbox.repository({ ...Object.fromEntries(files), 'heal.toml': 'features.test.enabled = false' });
  expect(nudge(sandbox)).toBe('heal: recorded · indexing in the background · heal status\n');
  await vi.waitUntil(() => sandbox.exists('.git/heal/cache/files'), { timeout: 50_000 });
  expect(nudge(sandbox)).toBe('heal: recorded · 1 critical · heal status\n');
});
