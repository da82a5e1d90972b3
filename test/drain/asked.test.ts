import { expect, test } from 'vitest';
import * as d from '../support/drain.ts';

/** The more branches it has, the higher it ranks. */
function branching(name, branches, call = 'String') {
  const lines = Array.from(
    { length: branches },
    (_, at) => `  if (n === ${at}) {\n    return ${call}('v${at}');\n  }\n`,
  );
  return `export function ${name}(n) {\n${lines.join('')}  return 'other';\n}\n`;
}

function readers(count) {
  const source = (at) => `import fs from 'node:fs';\n\n${branching(`read${at}`, 6, 'fs.readFileSync')}`;
  return Object.fromEntries(Array.from({ length: count }, (_, at) => [`src/read${at}.js`, source(at)]));
}

/** With no test to start from, the generator knows beforehand that it cannot test the readers. */
function untested(files) {
  const repo = d.shop(files);
  repo.git('rm', '--quiet', d.OLD_FILE);
  repo.git('commit', '--quiet', '--message', 'Remove the tests');
  return repo;
}

test('the summary counts and names what was asked for, and shows a stand-in as one', () => {
  const { stdout, stderr } = untested(readers(3)).heal(['tests', '--yes', '--top', '2']);
  expect(stdout.split('\n')[0]).toBe('0 of 2 targets asked for got a test; 1 stand-in from further down did');
  expect(stdout).toContain('skipped src/read0.js:read0 · rank 1\nskipped src/read1.js:read1 · rank 2\n');
  expect(stdout).toContain('landed src/shipping.js:postage · rank 4, stand-in for src/read0.js:read0');
  expect(stdout).toContain('Further down, rank 3 could not be tested either.');
  expect(stderr).toMatch(/^4\. src\/shipping.js:postage.*\n +stand-in for src\/read0.js:read0$/m);
});

test('a drain looks no further down than ten times the number asked for', () => {
  const document = untested(readers(10)).json(['tests', '--yes', '--top', '1']);
  expect(document).toMatchObject({
    asked: { targets: 1, got_a_test: 0 },
    blocked_by: expect.stringContaining('the file system'),
    targets: [{ rank: 1, reason: 'cannot_test' }],
  });
  expect(document.passed_over.map(({ rank }) => rank)).toEqual([2, 3, 4, 5, 6, 7, 8, 9, 10]);
});

test('a second file that fails to load in the same way ends the drain', () => {
  const source = (name) => `throw new Error('no settings');\n\n${branching(`${name}1`, 6)}${branching(`${name}2`, 6)}`;
  const repo = d.shop(Object.fromEntries(['a', 'b', 'c'].map((name) => [`src/${name}.js`, source(name)])));
  const { targets, blocked_by } = repo.json(['tests', '--yes', '--top', '1']);
  expect(blocked_by).toContain('no settings');
  expect(targets.map(({ file, stand_in_for }) => [file, stand_in_for])).toEqual([
    ['src/a.js', undefined],
    ['src/b.js', 'src/a.js:a1'],
  ]);
});

test('no suite runs for named functions that the generator declines', () => {
  const document = untested(readers(1)).json(['tests', '--yes', 'src/read0.js:read0']);
  expect(document).toMatchObject({
    coverage: null,
    targets: [{ target: 'src/read0.js:read0', reason: 'cannot_test' }],
  });
  expect(document.confinement).toBeUndefined();
});

test('where no test comes near, the reason still says what the function needs', () => {
  const [{ detail }] = d.shop(readers(1)).json(['tests', '--yes', 'src/read0.js:read0']).targets;
  expect(detail).toContain('it reaches the file system; no test comes near it');
});

test.each(['soon', '0', '1m30'])('--time-budget %j is refused with an example', (typed) => {
  const { status, stderr } = d.shop().heal(['tests', '--yes', `--time-budget=${typed}`]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('such as 90, 90s, 5m')]);
});
