// The same small shop under the runners that have assertions of their own.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { changesBy } from '../../support/mutation.ts';
import { failureOf, manifest, projectWith, runFor, verdicts } from '../../support/runners.ts';
import { needs } from '../../support/tools.ts';

const PRICE = `exports.discount = function (price, tier) {
  // Nothing is free.
  if (price < 0) {
    throw new RangeError('negative price');
  }
  if (tier.name === 'gold') return price - price / 5;
  return price;
};
`;
const TAP = {
  head: `const { test } = require('tap');`,
  settings: { '.taprc': 'bail: true\nsnapshot: true\noutput-file: out.tap\n' },
  same: 't.equal',
  throws: (call) => `t.throws(() => ${call}, RangeError)`,
  rest: `test('later', { skip: true }, async () => {});
    test('slow', { timeout: 20 }, slow);
    test('snapshot', async (t) => t.matchSnapshot(1));
    test('hooked', async (t) => { t.beforeEach(() => { throw new Error('no'); }); t.test('after a bad hook', async () => {}); });`,
  more: { snapshot: 'setup', hooked: 'setup' },
};
const RUNNERS = {
  jasmine: {
    installed: 'jasmine-ava',
    script: 'jasmine --fail-fast',
    head: `const test = (name, body) => it(name, () => body());`,
    settings: {
      'spec/support/jasmine.json': JSON.stringify({ spec_dir: 'test', spec_files: ['*.js'], stopOnSpecFailure: true }),
    },
    same: '((actual, expected) => expect(actual).toBe(expected))',
    throws: (call) => `expect(() => ${call}).toThrowError(RangeError)`,
    rest: `xit('later', () => {});
      it('slow', slow, 20);
      describe('hooked', () => { beforeEach(() => expect(1).toBe(2)); it('after a bad hook', (done) => done()); });`,
  },
  ava: {
    installed: 'jasmine-ava',
    script: 'ava -u',
    head: `const test = require('ava');`,
    settings: { 'ava.config.cjs': 'module.exports = { failFast: true };' },
    same: 't.is',
    throws: (call) => `t.throws(() => ${call}, { instanceOf: RangeError })`,
    rest: `test.skip('later', () => {});
      test.serial('slow', (t) => { t.timeout(20); return slow(); });
      test('snapshot', (t) => t.snapshot(1));
      test.beforeEach((t) => t.false(t.title.includes('bad hook'))); test('after a bad hook', (t) => t.pass());`,
    more: { snapshot: 'setup' },
  },
  'tap 16': { ...TAP, installed: 'tap-16', script: 'tap --100' },
  'tap 21': { ...TAP, installed: 'tap-21', script: 'tap run' },
};

function shopWith(context, { installed, script, settings }, files) {
  const modules = `${process.env.HEAL_JAVASCRIPT_RUNNERS}/${installed}/node_modules`;
  needs(context, 'test', '-d', modules);
  const repo = projectWith({ 'package.json': manifest(script), 'src/price.js': PRICE, ...settings, ...files });
  fs.symlinkSync(modules, repo.path('node_modules'));
  return repo;
}

describe.each(Object.entries(RUNNERS))('%s', (name, runner) => {
  const { head, same, throws, rest, more } = runner;
  const testFile = (body) => `${head}\nconst { discount } = require('../src/price.js');\n${body}\n`;
  const WRONG = `test('wrong value', async (t) => { ${same}(discount(100, { name: 'gold' }), 75); });`;

  // tap 21 takes seconds to start, and its results are read as tap 16's are.
  if (name !== 'tap 21')
    test('mutants are killed, or survive', async (context) => {
      const repo = shopWith(context, runner, {
        'test/price.js': testFile(`test('gold', async (t) => { ${same}(discount(100, { name: 'gold' }), 80); });`),
      });
      const found = repo.json(['mutate']);
      expect(changesBy(found, 'killed')).toContain('`price - price / 5` becomes `price + price / 5`');
      expect(changesBy(found, 'survived')).toContain('`price < 0` becomes `false`');
      expect(found.counts.not_run).toBe(0);
    });

  test('a red run goes to its end, and only a failed check of the test itself is an assertion', async (context) => {
    const repo = shopWith(context, runner, {
      'test/broken.js': `require('./nowhere.js');`,
      'test/price.js': testFile(`${WRONG}
        test('plain', async (t) => { ${same}(discount(5, {}), 5); });
        test('crash', async (t) => { ${same}(discount(1), 1); });
        test('crash inside throws', async (t) => { ${throws('discount(1)')}; });
        test('own throw', async (t) => { ${same}(discount(-1), 1); });
        test('no throw', async (t) => { ${throws('discount(1, {})')}; });
        test('typo', async () => { discont(1); });
        test('of node', async () => { require('assert').strictEqual(discount(1, {}), 2); });
        function slow() { return new Promise((resolve) => setTimeout(resolve, 400)); }
        ${rest}`),
    });
    const run = await runFor(repo, 'src/price.js', { coverage: true, env: { CI: undefined } });
    expect(verdicts(run), run.output).toEqual({
      'wrong value': 'assertion',
      plain: 'passed',
      crash: 'source-bug',
      'crash inside throws': 'source-bug',
      'own throw': 'source-bug',
      'no throw': 'assertion',
      typo: 'type',
      'of node': 'assertion',
      later: 'skipped',
      slow: 'timeout',
      'after a bad hook': 'setup',
      ...more,
    });
    expect(failureOf(run, 'wrong value')).toMatchObject({ expected: '75', actual: '80' });
    expect(failureOf(run, 'own throw')).toMatchObject({
      errorType: 'RangeError',
      thrownAt: { file: 'src/price.js', line: 4 },
    });
    expect(run.loadErrors).toMatchObject([
      {
        file: 'test/broken.js',
        failure: { category: 'import', message: expect.stringMatching(/^.*Cannot find module '.\/nowhere/) },
      },
    ]);
    expect(run.coverage.get('src/price.js').hitLines).toEqual([1, 3, 4, 6, 7]);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test('a chosen name runs alone, and a run can stop at its first failure', async (context) => {
    const title = 'costs $5 (net) #1';
    const chosen = `test('${title}', async (t) => { ${same}(discount(5, {}), 5); });`;
    const nested = `test('outer', async (t) => { t.${WRONG} t.${chosen} });`;
    const repo = shopWith(context, runner, {
      'test/a.js': testFile(`${name.startsWith('tap') ? nested : WRONG + chosen}
        test('below', async (t) => { ${throws('discount(-1)')}; });`),
      'test/b.js': `throw new Error('not chosen');`,
    });
    const files = ['test/a.js'];
    const named = await runFor(repo, files[0], { files, names: [title], shuffleSeed: 1, coverage: true });
    expect([named.outcome, verdicts(named)], named.output).toEqual(['passed', { [title]: 'passed' }]);
    expect(named.coverage.get('src/price.js').missedLines).toEqual([4]);
    const stopped = await runFor(repo, files[0], { files, bail: true });
    expect([verdicts(stopped)['wrong value'], stopped.loadErrors]).toEqual(['assertion', []]);
    // ava has started a file's tests before the first of them fails.
    if (name !== 'ava') expect(verdicts(stopped).below).not.toBe('passed');
  });
});

test.for(['tap 16', 'tap 21'])('%s credits a test file with what the coverage map gives it', async (name, context) => {
  const repo = shopWith(context, RUNNERS[name], {
    '.taprc': 'coverage-map: map.js\n',
    'map.js': `module.exports = (test) => test.replace('test/', 'src/');`,
    'src/cli.js': `console.log(require('./price.js').discount(5, {}));`,
    'test/cli.js': `require('tap').equal(String(require('child_process').execFileSync(process.execPath, ['src/cli.js'])).trim(), '5');`,
  });
  const run = await runFor(repo, 'src/price.js', { coverage: true });
  expect(verdicts(run), run.output).toEqual({ 'test/cli.js': 'passed' });
  expect([...run.coverage.keys()]).toEqual(['src/cli.js']);
});

test.for([
  ['jasmine', 'test/price.test.js', /expect\(\(\) => discount\(.*\)\.toThrowError\(RangeError, 'negative price'\)/],
  ['ava', 'src/price.test.js', /t\.throws\(\(\) => discount\(.*instanceOf: RangeError/],
  ['tap 16', 'src/price.test.js', /t\.test\('discount .*', \(t\) => \{[^]*?t\.end\(\);/],
])('the built-in generator lands proved tests in the idiom of %s', ([name, file, idiom], context) => {
  const repo = shopWith(context, RUNNERS[name], {});
  const [target] = repo.json(['tests', '--yes', 'src/price.js:discount']).targets;
  expect([target.outcome, target.remaining_lines], JSON.stringify(target)).toEqual(['landed', []]);
  expect(repo.read(file)).toMatch(idiom);
});

test.for([
  ['', /', \(t\) => \{[^}]*t\.end\(\);\n\}\);\n$/],
  ['async ', /', async \(t\) => \{[^}]*'closed'\);\n\}\);\n$/],
])("an edited tap test is async only like its seed, which is '%s'", ([word, idiom], context) => {
  const repo = shopWith(context, RUNNERS['tap 16'], {
    'src/door.js': `exports.state = function state(isOpen) {
  require('node:fs').rmSync('knock', { force: true });
  if (!isOpen) {
    return 'closed';
  }
  return 'open';
};\n`,
    'test/door.js': `${TAP.head}\nconst { state } = require('../src/door.js');\n
test('is open', ${word}(t) => {\n  t.equal(state(true), 'open');\n${word ? '' : '  t.end();\n'}});\n`,
  });
  expect(repo.json(['tests', '--yes', 'src/door.js:state']).targets[0].outcome).toBe('landed');
  expect(
    repo
      .read('test/door.js')
      .split("'is open'")[1]
      .replace(/^[^]*?\n\}\);/, ''),
  ).toMatch(idiom);
});

test("a pattern in tap's script that matches nothing yet is no failing test", (context) => {
  const repo = shopWith(context, { ...RUNNERS['tap 16'], script: 'tap test/*.test.js' }, {});
  const { targets, already_failing } = repo.json(['tests', '--yes', 'src/price.js:discount']);
  expect([targets[0].outcome, already_failing]).toEqual(['landed', []]);
});

test('a target in a language that the runner cannot load is refused before any test is written', (context) => {
  const repo = shopWith(context, RUNNERS.jasmine, {
    'src/half.ts': 'export function half(whole: number): number {\n  return whole / 2;\n}\n',
  });
  if (process.features.typescript) context.skip('this Node loads TypeScript by itself');
  expect(repo.json(['tests', '--yes', 'src/half.ts:half']).targets).toMatchObject([
    { reason: 'no_runner', detail: expect.stringMatching(/cannot load TypeScript.*Install tsx/), tests: [] },
  ]);
  expect(repo.git('status', '--porcelain')).toBe('');
});
