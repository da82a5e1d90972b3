// heal's figures beside those of the project's own tools, and what those tools do not see.
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { openProject } from '../../../src/config/project.ts';
import { measureSuite } from '../../../src/runners/measure-suite.ts';
import { findSuites } from '../../../src/runners/suites.ts';
import { manifest, projectWith, runFor, verdicts } from '../../support/runners.ts';
import { PROJECT_ROOT } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

const TOOLS = process.env.HEAL_COVERAGE_TOOLS ?? '$HEAL_COVERAGE_TOOLS';
const toolAt = (name) => path.join(TOOLS, 'node_modules/.bin', name);
const VITEST = ['vitest', '@vitest/coverage-v8'];
const RUNNERS = {
  vitest: { script: 'vitest run --globals', packages: VITEST },
  'vitest in threads': { script: 'vitest run --globals --pool=threads', packages: VITEST },
  'vitest 0.34': { script: 'vitest run --globals', packages: VITEST, from: TOOLS },
  'vitest 0.34 with no provider': { script: 'vitest run --globals', packages: ['vitest'], from: TOOLS },
  'jest in band': { script: 'jest -i', packages: ['jest'] },
  'jest with workers': { script: 'jest -w 2 --no-cache', packages: ['jest'] },
};

async function measure(repo, file) {
  const suites = await findSuites(openProject(repo.root));
  const suite = suites.suiteOf(file);
  return measureSuite({ root: repo.root, origin: repo.root }, suite, suites.sourcesOf(suite));
}

const SIZE = `function size(n) {
  if (n === 1) {
    return 'own';
  }
  if (n === 2) {
    return 'child';
  }
  if (n === 3) {
    return 'thread';
  }
  return 'never';
}
module.exports = { size };
`;

test.for(Object.keys(RUNNERS))('%s counts children, threads and builds', async (name, context) => {
  const { script, packages, from } = RUNNERS[name];
  if (from) needs(context, 'test', '-x', toolAt('vitest'));
  const load = name.startsWith('jest') ? `require('../src/size.js')` : `await import('../src/size.js')`;
  const repo = projectWith(
    {
      '.gitignore': 'node_modules\ndist\n',
      'package.json': manifest(script),
      'src/size.js': SIZE,
      'src/cli.js': `console.log(require('./size.js').size(2));\n`,
      'src/thread.js': `require('worker_threads').parentPort.postMessage(require('./size.js').size(3));\nsetInterval(Date.now, 999);\n`,
      'src/built.ts': `const LIMIT: number = 1;\nif (process.argv.length > LIMIT) {\n  console.log('built');\n} else {\n  console.log('never');\n}\n`,
      'src/stale.ts': `console.log('old');\n`,
      'test/own.test.js': `test('own', async () => expect((${load}).size(1)).toBe('own'));`,
      'test/others.test.js': `const run = (file) => String(require('child_process').execFileSync(process.execPath, [file], { env: {} }));
        test('children', () => expect(['src/cli.js', 'dist/built.js', 'dist/stale.js'].map(run).join('')).toBe('child\\nbuilt\\nold\\n'));
        test('thread', async () => {
          const worker = new (require('worker_threads').Worker)('./src/thread.js');
          expect(await new Promise((resolve) => worker.on('message', resolve))).toBe('thread');
          await worker.terminate();
        });`,
    },
    packages,
    from,
  );
  const { build } = await import('rolldown');
  const output = { dir: repo.path('dist'), format: 'cjs', sourcemap: 'hidden' };
  await build({ input: ['src/built.ts', 'src/stale.ts'].map((file) => repo.path(file)), output });
  repo.write({ 'src/stale.ts': `console.log('new');\n` });

  const run = await measure(repo, 'src/size.js');
  expect(verdicts(run), run.output).toEqual({ own: 'passed', children: 'passed', thread: 'passed' });
  const missed = Object.fromEntries([...run.coverage].map(([file, { missedLines }]) => [file, missedLines]));
  expect(missed).toEqual({
    'src/size.js': [11],
    'src/cli.js': [],
    'src/thread.js': [],
    'src/built.ts': [5],
    'src/stale.ts': [1],
  });
  const { hitLines, branches } = run.coverage.get('src/size.js');
  expect(hitLines).toEqual(expect.arrayContaining([3, 6, 9]));
  // Up to version 3, vitest counts every line.
  if (hitLines.includes(1)) return;
  expect(hitLines).toEqual([2, 3, 5, 6, 8, 9, 13]);
  expect(branches.map(({ hit }) => hit)).toEqual([2, 2, 1]);
});

test.for([
  ['0.34', TOOLS, ''],
  ['5', process.env.HEAL_VITEST_5 ?? '$HEAL_VITEST_5', '--no-isolate --maxWorkers=1'],
])('vitest %s needs no provider to measure TypeScript', async ([, from, flags], context) => {
  needs(context, 'test', '-d', path.join(from, 'node_modules/vitest'));
  const testOf = (n) => `import { size } from '../src/size';\ntest('${n}', () => void size(${n}));`;
  const source = SIZE.replace('function size(n)', 'export function size(n: number)');
  const repo = projectWith(
    {
      'package.json': manifest(`vitest --globals ${flags}`),
      'src/size.ts': `type A = 1;\n${source.replace(/module.*/, 'export const idle = () =>\n  size(0);')}`,
      'test/a.test.ts': testOf(1),
      'test/b.test.ts': testOf(2),
    },
    ['vitest'],
    from,
  );
  const run = await runFor(repo, 'src/size.ts', { coverage: true });
  expect(run.coverage?.get('src/size.ts'), run.output).toMatchObject({
    hitLines: [3, 4, 6, 7, 14],
    missedLines: [9, 10, 12, 15],
  });
});

test.for([
  ['vitest run --globals', VITEST, { 'vitest.config.mjs': 'export default { test: { bail: 1 } };' }],
  ['vitest run --globals --bail 1', VITEST, {}],
  ['jest -i', ['jest'], { 'jest.config.js': 'module.exports = { bail: 1 };' }],
  ['jest -i --bail', ['jest'], {}],
  ['mocha', ['mocha'], { '.mocharc.json': '{ "bail": true }' }],
])('`%s` runs past a failure', async ([script, packages, settings]) => {
  const tests = (name) => `it('${name} red', () => { throw new Error('red'); });\nit('${name} green', () => {});`;
  const files = { 'package.json': manifest(script), 'test/a.test.js': tests('a'), 'test/b.test.js': tests('b') };
  const run = await runFor(projectWith({ ...files, ...settings }, packages), 'a.js', { coverage: true });
  expect(run.tests.map(({ status }) => status)).toEqual(['failed', 'passed', 'failed', 'passed']);
});

describe('exclusions', () => {
  const FILES = ['src/a.js', 'src/legacy.js', 'src/old/a.js', 'src/old/keep.js', 'src/gen/deep/a.js', 'lib/a.js'];
  const GLOBS = ['legacy.js', 'src/old', '**/gen/*', 'lib/'];
  const vitestWith = (coverage) => ({
    'vitest.config.mjs': `export default ${JSON.stringify({ test: { coverage } })}`,
  });
  const jestWith = (settings) => ({ 'jest.config.json': JSON.stringify(settings) });

  test.for([
    ['vitest', 'vitest run --globals', VITEST, vitestWith({ exclude: GLOBS })],
    ['vitest 0.34', 'vitest run --globals', VITEST, vitestWith({ exclude: [...GLOBS, '!src/old/keep.js'] }), TOOLS],
    [
      'jest',
      'jest',
      ['jest'],
      jestWith({ collectCoverageFrom: ['src/**', 'lib', '!src/old/**', '**/keep.js', '!src/gen'] }),
    ],
    [
      'jest by pattern',
      'jest',
      ['jest'],
      jestWith({ coveragePathIgnorePatterns: ['<rootDir>/lib', 'old'], setupFiles: ['./src/a.js'] }),
    ],
  ])('%s leaves out the files that its report does', async ([, script, packages, settings, from], context) => {
    if (from) needs(context, 'test', '-x', toolAt('vitest'));
    const loads = FILES.map((file) => (script === 'jest' ? `require('../${file}');` : `import '../${file}';`));
    const repo = projectWith(
      {
        'package.json': manifest(script),
        ...settings,
        ...Object.fromEntries(FILES.map((file) => [file, 'globalThis.loaded = true;\n'])),
        'test/a.test.js': `${loads.join('\n')}\ntest('loads', () => {});`,
      },
      packages,
      from,
    );
    const { coverage, excludes } = await runFor(repo, FILES[0], { coverage: true });
    const kept = FILES.filter((file) => coverage.has(file));
    expect(FILES.filter((file) => !excludes(file))).toEqual(kept);
    expect(kept.length).toBeGreaterThan(0);
  });
});

const HINTED = `exports.run = function (n) {
  /* istanbul ignore if */
  if (n === 1) {
    n += 1;
  }
  /* istanbul ignore else -- @preserve */
  if (n === 0) {
    n += 0;
  } else {
    n += 2;
  }
  // istanbul ignore next
  if (n === 3) {
    n += 3;
  }
  if (n === 4) {
    /* c8 ignore next 2 */
    n += 4;
    n += 4;
    n += 4;
  }
  /* v8 ignore start */
  if (n === 5) {
    n += 5;
  }
  /* v8 ignore stop */
  if (n === 6) {
    n += 6; /* c8 ignore next */
    n += 6;
    /* node:coverage ignore next */
    n += 6;
  } /* istanbul ignore next */ else if (n === 7) {
    n += 7;
  }
  /* istanbul ignore else */
  if (n === 0) n = n ? /* istanbul ignore next */ 8 : n || /* istanbul ignore next */ 0;
  return n;
};
`;

test.for([
  ['nyc', '-x lib/flag.js -x test', { '.nycrc': '{ "exclude": ["lib/file.js"] }' }],
  ['nyc', '', { 'nyc.config.js': `module.exports = { exclude: ['lib/file.js', 'test'] };` }],
  ['c8', '', { '.c8rc.json': '{ "include": ["lib"], "exclude": "**/file.js" }' }],
])('under `%s %s mocha`, the gaps are those that the tool reports', async ([tool, flags, settings], context) => {
  needs(context, 'test', '-x', toolAt(tool));
  const mocha = ['--exclude', 'lib/hinted.js'];
  const repo = projectWith(
    {
      'package.json': manifest(`${tool} ${flags} mocha ${mocha.join(' ')}`),
      ...settings,
      'lib/hinted.js': HINTED,
      'lib/flag.js': 'exports.a = 1;\n',
      'lib/file.js': 'exports.a = 1;\n',
      'lib/whole.js': '/* istanbul ignore file */\nexports.a = 1;\n',
      'test/a.js': `for (const name of ['flag', 'file', 'whole']) require('../lib/' + name);
        it('runs', () => require('../lib/hinted.js').run(0));`,
    },
    ['mocha'],
    PROJECT_ROOT,
  );
  repo.run('ln', ['-s', path.join(TOOLS, 'node_modules', tool), 'node_modules']);
  const { coverage } = await runFor(repo, 'lib/hinted.js', { coverage: true });

  const own = [
    ...flags.split(' ').filter(Boolean),
    '--reporter=lcovonly',
    process.execPath,
    'node_modules/mocha/bin/mocha.js',
  ];
  expect(repo.run(process.execPath, [toolAt(tool), ...own]).status).toBe(0);
  const report = repo.read('coverage/lcov.info');
  expect([...coverage.keys()].sort()).toEqual(report.match(/(?<=^SF:).*/gm).sort());
  const record = report.split('end_of_record').find((each) => each.includes('hinted.js'));
  // c8 also lists the lines that hold no statement.
  const isStatement = (line) => /n \+=|if \(/.test(HINTED.split('\n')[line - 1]);
  const { missedLines, branches } = coverage.get('lib/hinted.js');
  expect(missedLines).toEqual(
    record
      .match(/(?<=^DA:)\d+(?=,0$)/gm)
      .map(Number)
      .filter(isStatement),
  );
  if (tool === 'c8') return;
  const arms = branches.flatMap(({ line, found }) => Array(found).fill(line));
  expect(arms).toEqual(record.match(/(?<=^BRDA:)\d+/gm).map(Number));
});
