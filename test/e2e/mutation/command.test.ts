import { expect, test } from 'vitest';
import { FEE, changesBy, looselyTested, nodeProject, nodeTests } from '../../support/mutation.ts';
import { manifest } from '../../support/runners.ts';

const LOG = 'export function remember(list, item) {\n  list.push(item);\n  list.sort();\n}\n';
const idsOf = ({ mutants }) => mutants.map(({ id }) => id).sort();
const twoFunctions = () =>
  nodeProject(FEE + LOG, nodeTests('fee, remember', 'assert.equal(fee(10), 30);', 'remember([], 1);'));

test('scopes, shards and formats', () => {
  const repo = twoFunctions();
  const shards = ['1/2', '2/2'].flatMap((shard) => idsOf(repo.json(['mutate', '--shard', shard])));
  const whole = repo.json(['mutate', '--report', 'coverage/mutation.json']);
  expect(whole.confinement).toBeNull();
  expect(shards.sort()).toEqual(idsOf(whole));

  expect(repo.heal(['mutate']).stdout).toMatch(
    /src\/m\.js:remember\n {2}line 5 {2}Tests run it, but its whole body can be skipped unnoticed\n\n/,
  );
  expect(repo.heal(['mutate', '--format', 'markdown']).stdout).toContain(
    '| `src/m.js:5` | `remember` | the whole body is skipped |',
  );
  const { results } = JSON.parse(repo.heal(['mutate', '--format', 'sarif']).stdout).runs[0];
  expect(results.map(({ ruleId, locations }) => [ruleId, locations[0].physicalLocation.region.startLine])).toEqual([
    ['survivor', 5],
    ['survivor', 2],
  ]);
  const { source, mutants } = JSON.parse(repo.read('coverage/mutation.json')).files['src/m.js'];
  const { location, status } = mutants.find(({ replacement }) => replacement === '>=');
  expect([
    source.split('\n')[location.start.line - 1].slice(location.start.column - 1, location.end.column - 1),
    status,
  ]).toEqual(['>', 'Survived']);

  const symbolsOf = (...args) => [...new Set(repo.json(['mutate', ...args]).mutants.map(({ symbol }) => symbol))];
  expect(symbolsOf('src/m.js:fee')).toEqual(['fee']);
  repo.write({ 'src/m.js': FEE + LOG.replace('sort', 'reverse') });
  expect(symbolsOf('--base', 'HEAD')).toEqual(['remember']);
  const touched = repo.json(['mutate', '--base', 'HEAD', '--changed-lines']).mutants;
  expect([...new Set(touched.map(({ line }) => line))]).toEqual([7]);
});

test('a change in a language without a grammar is not passed over in silence', () => {
  const repo = twoFunctions();
  repo.commit({ 'src/tax.rb': 'def tax(n)\n  n * 2\nend\n' });
  repo.write({ 'src/tax.rb': 'def tax(n)\n  n * 3\nend\n' });
  expect(repo.json(['mutate', '--base', 'HEAD']).notes).toEqual([expect.stringContaining('no grammar for src/tax.rb')]);
  expect(repo.json(['diff', 'HEAD', '--behaviour']).behaviour_searches).toMatchObject([
    { target: 'src/tax.rb', inputs: 0, reason: expect.stringContaining('compares JavaScript') },
  ]);
});

test('a time budget leaves mutants not run, which cannot pass a check', () => {
  const slow = 'await new Promise((resolve) => setTimeout(resolve, 60_000));\n';
  const repo = looselyTested({ 'test/slow.test.js': slow });
  const { counts, score, notes, check } = repo.json(['mutate', '--time-budget', '2', '--min-score', '1'], { exit: 1 });
  expect([counts.not_run, score, check.passed]).toEqual([10, null, false]);
  expect(notes).toEqual([
    'The time budget ran out. Another run goes on from here, if it has time for more than one run of the suite.',
  ]);
});

test('a test that fails anyway kills nothing', () => {
  const repo = nodeProject(FEE, nodeTests('fee', 'assert.equal(fee(5000), 1);', 'assert.ok(fee(5000) > 0);'));
  expect(changesBy(repo.json(['mutate']), 'survived')).toContain('`cents * rate` becomes `cents / rate`');
});

test('code that only a failing test runs gets no survivor', () => {
  const passing = { 'test/one.test.js': nodeTests('one', 'assert.equal(one(), 1);') };
  const failing = nodeTests('fee', 'assert.equal(fee(5000), 1);');
  const { counts, notes } = nodeProject(`${FEE}export const one = () => 1;\n`, failing, passing).json(['mutate']);
  expect([counts.survived, counts.killed > 0]).toEqual([0, true]);
  expect(notes[0]).toContain('only a test in test/m.test.js runs that code');
});

test('nor does it where a passing test stands beside the failing one', () => {
  const tests = nodeTests('fee, one', 'assert.equal(fee(5000), 1);', 'assert.ok(one() > -1);');
  const { mutants } = nodeProject(`${FEE}export const one = () => 1;\n`, tests).json(['mutate']);
  const statusesOf = (name) => new Set(mutants.flatMap(({ symbol, status }) => (symbol === name ? status : [])));
  expect(statusesOf('fee')).toEqual(new Set(['not_run', 'not_covered']));
  expect(statusesOf('one')).toContain('survived');
});

test('a stored verdict ends when a callee, a caller or a constant changes, and not for another function', () => {
  const source = (floor, rest = '') => `import { rounded } from './round.js';
const FLOOR = ${floor};
export function fee(cents) {
  return rounded(cents * 3);
}
export function bill(cents) {
  return Math.max(FLOOR, fee(cents));
}
export function other() {
  return 1${rest};
}
`;
  const round = (result) => ({ 'src/round.js': `export function rounded(value) {\n  return ${result};\n}\n` });
  const repo = nodeProject(source(0), nodeTests('bill', 'assert.equal(bill(10), 30);'), round('value'));
  const look = () => repo.json(['mutate', 'src/m.js:fee']);
  const division = '`cents * 3` becomes `cents / 3`';
  expect(changesBy(look(), 'killed')).toContain(division);
  repo.write({ 'src/m.js': source(0, ' + 1') });
  expect(look().confinement).toBeNull();
  repo.write(round('30'));
  expect(changesBy(look(), 'survived')).toContain(division);
  repo.write(round('value'));
  expect(changesBy(look(), 'killed')).toContain(division);
  repo.write({ 'src/m.js': source(0).replace('FLOOR,', '30,') });
  expect(changesBy(look(), 'survived')).toContain(division);
  repo.write({ 'src/m.js': source(0) });
  expect(changesBy(look(), 'killed')).toContain(division);
  repo.write({ 'src/m.js': source(30) });
  expect(changesBy(look(), 'survived')).toContain(division);
});

test('a suite in which no test passes is refused', () => {
  const { stderr } = nodeProject(FEE, nodeTests('fee', 'assert.equal(fee(5000), 1);')).heal(['mutate']);
  expect(stderr).toContain('has no test that passes');
});

test('a file that a broken test may run gets no survivor', () => {
  const repo = looselyTested({ 'test/broken.test.js': "import '../src/m.js';\nimport 'absent';\n" });
  const { counts, notes } = repo.json(['mutate']);
  expect([counts.survived, counts.not_run]).toEqual([0, 4]);
  expect(notes[0]).toContain('the tests in test/broken.test.js cannot run');
});

test('tests that run a build see the mutants once heal can make it, and get no verdict before', () => {
  const tests = nodeTests('fee', 'assert.equal(fee(10), 30);').replace('../src/', '../dist/');
  const files = { '.gitignore': 'dist\n', 'package.json': manifest('node --test test/', { type: 'module' }) };
  const repo = nodeProject(FEE, tests, files);
  repo.write({ 'dist/m.js': FEE });
  const before = repo.json(['mutate']);
  expect([before.counts.not_run, before.score]).toEqual([10, null]);
  expect(before.notes[0]).toContain('tests.setup');
  repo.write({ 'heal.toml': '[tests]\nsetup = "mkdir -p dist && cp src/m.js dist/"\n' });
  expect(repo.json(['mutate']).counts).toMatchObject({ killed: 6, survived: 3, not_covered: 1 });
});

test('a named function whose lines all run gets a test for a survivor', () => {
  const repo = looselyTested();
  const [target] = repo.json(['tests', '--yes', 'src/m.js:fee']).targets;
  expect([target.outcome, target.why.map(({ signal }) => signal)]).toEqual([
    'landed',
    expect.arrayContaining(['survivor']),
  ]);
  expect(changesBy(repo.json(['mutate']), 'survived')).toEqual([]);
});

test('a condition that never decides is a target, and a test lets it', () => {
  const source = 'export function mayEdit(active, owner, admin) {\n  return active && (owner || admin) ? 1 : 0;\n}\n';
  const calls = ['mayEdit(true, true, false), 1', 'mayEdit(false, true, false), 0', 'mayEdit(true, false, false), 0'];
  const repo = nodeProject(source, nodeTests('mayEdit', ...calls.map((call) => `assert.equal(${call});`)));
  repo.json(['coverage', '--conditions']);
  const reasons = () =>
    repo.json(['targets']).targets.flatMap(({ why }) => why.filter(({ signal }) => signal === 'condition'));
  expect(reasons().map(({ text }) => text)).toEqual(['No test shows that `admin` decides the outcome at line 2']);
  repo.json(['tests', '--yes']);
  expect(reasons()).toEqual([]);
  expect(repo.json(['coverage', '--conditions']).conditions).toMatchObject({ conditions_found: 3, conditions_hit: 3 });
});
