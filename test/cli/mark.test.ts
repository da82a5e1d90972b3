import fs from 'node:fs';
import { expect, it } from 'vitest';
import { edit, fieldByFile, findingsIn, lcovText, measuredRepository } from '../support/measured.ts';

const ID = 'coverage_pct:a.js:*';
const accept = (sandbox, id, options) =>
  sandbox.json(['mark', 'accept', '--finding-id', id, '--reason', 'glue code'], options);

it('takes an accepted finding out of the queue and the counts', () => {
  const sandbox = measuredRepository({ 'a.js': 0, 'b.js': 5 });
  accept(sandbox, ID);
  accept(sandbox, `${ID}:0123456789abcdef`);
  const { findings, severity_counts } = sandbox.json(['status', '--metric', 'coverage-pct']);
  expect(findings.map(({ id, accepted_reason, drain_rank }) => [id, accepted_reason, drain_rank])).toEqual([
    ['coverage_pct:b.js:*', undefined, 1],
    [ID, 'glue code', undefined],
  ]);
  expect(severity_counts.critical).toBe(1);
  expect(JSON.parse(sandbox.read('.heal/accepted.json')).accepted).toHaveLength(1);
});

it('follows a rename, also from before the window, and not a new file at the old path', async () => {
  const sandbox = measuredRepository({ 'a.js': 0 });
  accept(sandbox, ID);
  sandbox.git('mv', 'a.js', 'moved.js');
  sandbox.commit();
  sandbox.day = 300;
  edit(sandbox, 'a.js');
  sandbox.write({ 'lcov.info': lcovText({ 'a.js': 0, 'moved.js': 0 }) });
  expect(await fieldByFile(sandbox, 'coverage_pct', 'accepted')).toEqual({ 'a.js': false, 'moved.js': true });
  fs.rmSync(sandbox.path('.git/heal'), { recursive: true });
  expect(await fieldByFile(sandbox, 'coverage_pct', 'accepted')).toEqual({ 'a.js': false, 'moved.js': true });
});

it('names the nearest id for an unknown one, and writes nothing', () => {
  const sandbox = measuredRepository({ 'a.js': 0 });
  expect(accept(sandbox, 'coverage_pct:a.js', { exit: 2 }).error.hint).toContain(ID);
  expect(sandbox.exists('.heal')).toBe(false);
});

it.each([
  ['<<<<<<< HEAD\n', 'bad_config'],
  ['{ "version": 2, "other": [] }', 'newer_format'],
])('leaves alone an accepted.json that it cannot read', (text, code) => {
  const sandbox = measuredRepository({ 'a.js': 0 });
  sandbox.write({ '.heal/accepted.json': text });
  expect(accept(sandbox, ID, { exit: 2 }).error.code).toBe(code);
  expect(sandbox.read('.heal/accepted.json')).toBe(text);
});

it('reports a claimed fix as regressed only once a later report shows the finding', async () => {
  const sandbox = measuredRepository({ 'a.js': 0 });
  const sha = edit(sandbox, 'a.test.js');
  sandbox.json(['mark', 'fix', '--finding-id', ID, '--commit-sha', sha.slice(0, 8)]);
  expect(await findingsIn(sandbox, 'coverage_pct')).toMatchObject([{ claimed_fix: sha, regressed: false }]);
  sandbox.write({ 'lcov.info': lcovText({ 'a.js': 100 }) });
  sandbox.json(['mark', 'fix', '--finding-id', ID, '--commit-sha', 'HEAD']);
  sandbox.write({ 'lcov.info': lcovText({ 'a.js': 10 }) });
  expect(sandbox.heal(['status']).stdout).toContain(`regressed since the fix in ${sha.slice(0, 7)}`);
});
