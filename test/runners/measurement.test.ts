import { expect, test } from 'vitest';
import { brokenFilesOf, fallOf, shortfallOf, sourcesInDoubt } from '../../src/runners/measurement.ts';
import { Sandbox } from '../support/sandbox.ts';

const passed = (file) => ({ file, name: 'a', suite: [], status: 'passed' });
const failed = (file, category) => ({ ...passed(file), status: 'failed', failure: { category, message: 'no luck' } });
const unloaded = (file) => ({ file, failure: { category: 'import', message: 'no module' } });
const runOf = (tests, loadErrors = [], more = {}) => ({ outcome: 'failed', tests, loadErrors, output: 'end', ...more });
const lines = (hit, missed) => {
  const all = Array.from({ length: hit + missed }, (_, at) => at + 1);
  return new Map([['a.js', { hitLines: all.slice(0, hit), missedLines: all.slice(hit), branches: [] }]]);
};

test.for([
  ['nothing loads', runOf([], [unloaded('a')]), 'a: no module'],
  ['every set-up fails', runOf([failed('a', 'setup'), failed('b', 'timeout')]), 'a > a: no luck'],
  ['the runner dies', runOf([passed('a')], [], { outcome: 'no_results' }), 'end'],
  ['one file of two loads', runOf([passed('a')], [unloaded('b')]), undefined],
  ['the only test fails its check', runOf([failed('a', 'assertion')]), undefined],
  ['there is no test yet', runOf([], [], { outcome: 'no_tests' }), undefined],
])('the cause that a run is no measurement, when %s', ([, run, cause]) => {
  expect(shortfallOf(run)?.cause).toBe(cause);
});

test('a file is broken when its tests did not get to the code', () => {
  const tests = [
    failed('db', 'setup'),
    passed('one'),
    failed('one', 'setup'),
    passed('lazy'),
    failed('lazy', 'import'),
  ];
  const broken = brokenFilesOf(runOf(tests, [unloaded('gone'), unloaded('')]));
  expect(broken.map(({ file }) => file)).toEqual(['gone', 'db', 'lazy']);
});

test.for([
  ['most lines are no longer run', lines(30, 70), true],
  ['a few are not', lines(80, 20), false],
  ['covered code was deleted', lines(30, 3), false],
  ['untested code was added', lines(90, 300), false],
])('from 90 lines of 100, coverage falls far or not when %s', ([, coverage, isFar]) => {
  expect(fallOf(runOf([], [], { coverage }), lines(90, 10)) !== undefined).toBe(isFar);
});

test.for([
  ['t/a.test.js', "require('../src/a'); require('gone');", ['src/a.js', 'src/b.js']],
  ['t/a.test.js', "const = { from '../src/c.js' ((", ['src/c.js']],
  ['t/a.test.js', "require('gone');", []],
  ['t/a.test.js', "require('node:child_process');", ['src/a.js', 'src/b.js', 'src/c.js', 'lib.py', 'go/a.go']],
  ['t/test_a.py', 'import gone', ['lib.py']],
  ['go/a_test.go', 'package a', ['go/a.go']],
])('a broken %s with `%s` may run %j', async ([file, text, expected]) => {
  const sources = {
    'src/a.js': "require('./b');",
    'src/b.js': '',
    'src/c.js': '',
    'lib.py': '',
    'go/a.go': 'package a',
  };
  const files = { ...sources, ...(file.endsWith('.py') && { 't/conftest.py': 'import lib' }), [file]: text };
  const { root } = Sandbox.repository(files);
  const suite = { folder: '', repoFiles: Object.keys(files), isTest: (each) => !(each in sources) };
  const doubts = await sourcesInDoubt({ root, origin: root }, suite, [{ file, cause: '' }], Object.keys(sources));
  expect([...doubts.keys()]).toEqual(expected);
});
