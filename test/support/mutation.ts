import { expect } from 'vitest';
import { deniedVerdicts } from '../../bench/plain-verdicts.mjs';
import { Sandbox } from './sandbox.ts';

export const FEE = `export function fee(cents) {
  const rate = cents > 1000 ? 2 : 3;
  return cents * rate;
}
`;

export function nodeTests(names, ...bodies) {
  const head = `import assert from 'node:assert/strict';\nimport { test } from 'node:test';\nimport { ${names} } from '../src/m.js';\n`;
  return [head, ...bodies.map((body, at) => `test('case ${at + 1}', () => {\n  ${body}\n});\n`)].join('\n');
}

export function nodeProject(source, tests, files = {}) {
  const manifest = JSON.stringify({ type: 'module', scripts: { test: 'node --test' } });
  const own = { '.gitignore': 'coverage\n', 'package.json': manifest, 'src/m.js': source, 'test/m.test.js': tests };
  return Sandbox.repository({ ...own, ...files });
}

export function looselyTested(files) {
  return nodeProject(FEE, nodeTests('fee', 'assert.equal(fee(10), 30);', 'assert.ok(fee(5000) > 0);'), files);
}

export function changesBy({ mutants }, wanted) {
  return mutants.filter(({ status }) => status === wanted).map(({ change }) => change);
}

/** Writes each mutant into the tree, and holds its verdict to the exit code of the project's own command. */
export function expectPlainRunsToAgree(repo, mutants, [command, ...args], options) {
  const ending = mutants.filter(({ status }) => status !== 'timeout');
  expect(deniedVerdicts(repo.root, ending, () => repo.run(command, args, options).status !== 0)).toEqual([]);
}
