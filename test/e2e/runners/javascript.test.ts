// The same small shop under each JavaScript runner: what one gets right, all must.
import { describe, expect, test } from 'vitest';
import { failureOf, manifest, projectWith, runFor, verdicts } from '../../support/runners.ts';

const PRICE = `function discount(price, tier) {
  // Nothing is free.
  if (price < 0) {
    throw new RangeError('negative price');
  }
  if (tier.name === 'gold') return price - price / 5;
  return price;
}
`;
const NAMES = '{ describe, it, beforeEach }';
const RUNNERS = {
  vitest: { script: 'vitest run', packages: ['vitest', '@vitest/coverage-v8'], head: `import ${NAMES} from 'vitest';` },
  jest: { script: 'jest --coverage', packages: ['jest'], head: '' },
  mocha: { script: 'mocha --bail', packages: ['mocha'], head: '' },
  'node:test': { script: 'node --test', packages: [], head: `import ${NAMES} from 'node:test';` },
};

describe.each(Object.entries(RUNNERS))('%s', (name, { script, packages, head }) => {
  const load = (what, from) => (head ? `import ${what} from '${from}';` : `const ${what} = require('${from}');`);
  const testFile = (body, from = '../src/price.js') =>
    `${head}\n${load('assert', 'assert')}\n${load('{ discount }', from)}\n${body}\n`;
  const shop = (files) =>
    projectWith(
      {
        'package.json': manifest(`eslint . && ${script}`, head ? { type: 'module' } : {}),
        'src/price.js': head ? `export ${PRICE}` : `${PRICE}module.exports = { discount };\n`,
        ...files,
      },
      packages,
    );
  const GOLD = `it('gold', () => assert.strictEqual(discount(100, { name: 'gold' }), 80));`;

  test('only a failed check of the test itself is an assertion', async () => {
    const limit = name === 'vitest' || name === 'node:test' ? `{ timeout: 20 }, slow` : 'slow, 20';
    const repo = shop({
      'test/price.test.js': testFile(`describe('prices', () => {
        it('wrong value', () => assert.strictEqual(discount(100, { name: 'gold' }), 75));
        ${GOLD}
        it('crash', () => assert.strictEqual(discount(1), 1));
        it('crash inside throws', () => assert.throws(() => discount(1), RangeError));
        it('own throw', () => assert.strictEqual(discount(-1), 1));
        it('no throw', () => assert.throws(() => discount(1, {}), RangeError));
        it('typo', () => discont(1));
        it('by hand', () => { if (discount(1, {}) !== 2) throw new Error('not 2'); });
        it.skip('later', () => {});
        const slow = () => new Promise((resolve) => setTimeout(resolve, 400));
        ${name === 'mocha' ? `it('slow', slow).timeout(20)` : `it('slow', ${limit})`};
      });
      describe('hooked', () => {
        beforeEach(() => assert.strictEqual(1, 2));
        it('after a bad hook', () => {});
      });`),
    });
    const run = await runFor(repo, 'src/price.js', { coverage: true });
    expect(run.outcome).toBe('failed');
    expect(verdicts(run)).toEqual({
      'wrong value': 'assertion',
      gold: 'passed',
      crash: 'source-bug',
      'crash inside throws': 'source-bug',
      'own throw': 'source-bug',
      'no throw': 'assertion',
      typo: 'type',
      'by hand': 'assertion',
      later: 'skipped',
      slow: 'timeout',
      'after a bad hook': 'setup',
    });
    expect(run.tests.find((each) => each.name === 'gold')).toMatchObject({
      file: 'test/price.test.js',
      suite: ['prices'],
    });
    expect(failureOf(run, 'wrong value')).toMatchObject({ expected: '75', actual: '80', line: 5 });
    expect(failureOf(run, 'own throw')).toMatchObject({
      errorType: 'RangeError',
      thrownAt: { file: 'src/price.js', line: 4 },
    });
    // A red run is measured too, without its tests or comments.
    expect([...run.coverage.keys()]).toEqual(['src/price.js']);
    expect(run.coverage.get('src/price.js').hitLines.slice(0, 4)).toEqual([3, 4, 6, 7]);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test('a file that does not load fails the run, with the cause', async () => {
    const run = await runFor(shop({ 'test/a.test.js': testFile(GOLD, './nowhere.js') }), 'src/price.js');
    expect(run).toMatchObject({ outcome: 'failed', tests: [] });
    expect(run.loadErrors).toMatchObject([{ file: 'test/a.test.js', failure: { category: 'import' } }]);
    expect(run.loadErrors[0].failure.message).toContain('nowhere.js');
  });

  test('chosen files and names run alone, and nothing that ran no test is a pass', async () => {
    const repo = shop({
      'test/a.test.js': testFile(
        `${GOLD}\ndescribe('in', () => { it('costs $5 (net)', () => assert.ok(discount(5, {}))); });`,
      ),
      'test/empty.test.js': testFile(''),
      'test/exits.test.js': testFile(`it('leaves', () => { process.reallyExit(0); });`),
    });
    const files = ['test/a.test.js'];
    const named = await runFor(repo, files[0], { files, names: ['costs $5 (net)'], shuffleSeed: 1, coverage: true });
    expect([named.outcome, verdicts(named)]).toEqual(['passed', { 'costs $5 (net)': 'passed' }]);
    expect(named.coverage.get('src/price.js')).toMatchObject({
      missedLines: [4],
      branches: [
        { line: 3, found: 2, hit: 1 },
        { line: 6, found: 2, hit: 1 },
      ],
    });
    expect((await runFor(repo, files[0], { files, names: ['no such test'] })).outcome).toBe('no_tests');
    expect((await runFor(repo, files[0], { files: ['test/empty.test.js'] })).outcome).toBe('no_tests');
    expect((await runFor(repo, files[0], { files: ['test/exits.test.js'] })).outcome).not.toBe('passed');
  });
});

test.each(['vitest', 'jest'])(
  '%s writes no snapshot, ignores coverage thresholds, and keeps its flags from the tests',
  async (name) => {
    const settings = {
      vitest: {
        'vitest.config.mjs': `export default { test: { globals: true, coverage: { exclude: ['src/old'], thresholds: { lines: 100, branches: 1, autoUpdate: true } } } };`,
      },
      jest: {
        'jest.config.js': `module.exports = { collectCoverageFrom: ['src/**', '!src/old/**'], coverageThreshold: { global: { lines: 100 } } };`,
      },
    };
    const repo = projectWith(
      {
        'package.json': manifest(`TIER=gold ${name} -u`),
        ...settings[name],
        'src/price.js': `${PRICE}module.exports = { discount };`,
        'a.test.js': `const { discount } = require('./src/price.js');
        test('environment', () => expect([process.env.TIER, process.env.NO_COLOR, process.argv.slice(2)]).toEqual(['gold', undefined, []]));
        test('value', () => expect(discount(100, { name: 'gold' })).toBe(75));
        test('crash', () => expect(() => discount(1)).toThrow(RangeError));
        test('file', () => expect(1).toMatchSnapshot());
        test('inline', () => expect(1).toMatchInlineSnapshot());`,
      },
      RUNNERS[name].packages,
    );
    const run = await runFor(repo, 'a.test.js', { coverage: true, env: { CI: undefined, NO_COLOR: undefined } });
    expect(verdicts(run)).toEqual({
      environment: 'passed',
      value: 'assertion',
      crash: 'source-bug',
      file: 'setup',
      inline: 'setup',
    });
    expect(failureOf(run, 'value')).toMatchObject({ expected: '75', actual: '80', line: 3 });
    expect(['src/old/a.js', 'src/new.js'].map(run.excludes)).toEqual([true, false]);
    const alone = await runFor(repo, 'a.test.js', {
      coverage: true,
      names: ['environment'],
      env: { NO_COLOR: undefined },
    });
    expect(alone.outcome).toBe('passed');
    expect(repo.git('status', '--porcelain')).toBe('');
  },
);

test('TypeScript that a loader compiles is measured on its own lines', async () => {
  const repo = projectWith(
    {
      'package.json': manifest('node -r ./compile.js --test test/a.test.js'),
      'compile.js': `const ts = require('typescript');
        require.extensions['.ts'] = (module, fileName) => {
          const options = { fileName, compilerOptions: { module: 'commonjs', inlineSourceMap: true } };
          module._compile(ts.transpileModule(require('fs').readFileSync(fileName, 'utf8'), options).outputText, fileName);
        };`,
      'src/price.ts': `interface Tier {\n  name: string;\n}\nexport ${PRICE.replace('tier)', 'tier: Tier)')}`,
      'test/a.test.js': `require('node:test')('tin', () => { require('../src/price.ts').discount(1, {}); });
        require('node:test')('below', () => { require('../src/price.ts').discount(-1, {}); });`,
    },
    ['typescript'],
  );
  const run = await runFor(repo, 'src/price.ts', { coverage: true, names: ['tin'] });
  expect(run.coverage.get('src/price.ts')).toMatchObject({ hitLines: [6, 9, 10], missedLines: [7] });
  expect(failureOf(await runFor(repo, 'src/price.ts'), 'below').thrownAt).toEqual({ file: 'src/price.ts', line: 7 });
});

test('under node:test a helper is no test, and a name takes its subtests along', async () => {
  const repo = projectWith({
    'package.json': manifest('node --test'),
    'test/helper.js': 'exports.five = 5;',
    'test/a.test.js': `require('node:test')('outer', (t) => t.test('inner', () => require('node:assert').equal(1, 2)));`,
  });
  const expected = { outer: 'assertion', inner: 'assertion' };
  expect(verdicts(await runFor(repo, 'a.js'))).toEqual(expected);
  expect(verdicts(await runFor(repo, 'a.js', { names: ['outer'] }))).toEqual(expected);
});

test('node:test finds a file in the folder of a route', async () => {
  const files = ['app/[id]/(shop)/a #1.test.js'];
  const repo = projectWith({
    'package.json': manifest('node --test'),
    [files[0]]: `require('node:test')('a', () => {});`,
  });
  expect(await runFor(repo, files[0], { files })).toMatchObject({ outcome: 'passed', tests: [{ file: files[0] }] });
});

test("the values of a jest script's flags are not taken for paths", async () => {
  const passing = (name) => `test('${name}', () => expect(1).toBe(1));`;
  const repo = projectWith(
    {
      'package.json': manifest('jest --maxConcurrency 2 --testPathIgnorePatterns slow browser'),
      ...Object.fromEntries(['unit', 'slow', 'browser'].map((name) => [`${name}.test.js`, passing(name)])),
    },
    ['jest'],
  );
  expect(verdicts(await runFor(repo, 'a.js'))).toEqual({ unit: 'passed' });
});

test('a runner that is too old is refused before it runs', async () => {
  const repo = projectWith({ 'package.json': manifest('vitest') });
  repo.write({ 'node_modules/vitest/package.json': '{ "version": "0.33.0" }' });
  await expect(runFor(repo, 'a.js')).rejects.toMatchObject({
    code: 'runner_too_old',
    message: 'heal runs vitest 0.34 or later, and this project has 0.33.0.',
  });
});
