// A proof that builds on the last one has to say what a new copy would.
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { prove } from '../../../src/api/prove.ts';
import { openSession } from '../../../src/api/session.ts';
import { WarmSuite } from '../../../src/runners/warm/warm-suite.ts';
import { manifest, projectWith } from '../../support/runners.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

const PRICE = `function discount(price, tier) {
  if (tier === 'gold') return price - price / 5;
  if (tier === 'staff') return price / 2;
  return price;
}
`;

function javascript(runner, script, { packages = [runner], from, isModule = false, head = '' } = {}) {
  const load = (names, place) =>
    isModule ? `import ${names} from '${place}';\n` : `const ${names} = require('${place}');\n`;
  const imports =
    head + load('assert', 'node:assert') + load('fs', 'node:fs') + load('{ discount }', '../src/price.js');
  return {
    source: 'src/price.js',
    price: isModule ? `export ${PRICE}` : `${PRICE}exports.discount = discount;\n`,
    fileOf: (name) => `test/${name}.test.js`,
    textOf: (cases, before = '') =>
      imports +
      cases
        .map(
          ([tier, value]) =>
            `it('${tier}', () => {\n${before}  assert.strictEqual(discount(100, '${tier}'), ${value});\n});\n`,
        )
        .join(''),
    create: (files) =>
      projectWith({ 'package.json': manifest(script, isModule ? { type: 'module' } : {}), ...files }, packages, from),
  };
}

const asVitest = { isModule: true, head: "import { it } from 'vitest';\n" };
const RUNNERS = {
  vitest: javascript('vitest', 'vitest', asVitest),
  'vitest with its own provider': javascript('vitest', 'vitest', {
    ...asVitest,
    packages: ['vitest', '@vitest/coverage-v8'],
  }),
  'vitest 5': javascript('vitest', 'vitest', { ...asVitest, from: process.env.HEAL_VITEST_5 ?? '/nonexistent' }),
  jest: javascript('jest', 'jest'),
  mocha: javascript('mocha', 'mocha'),
  'node:test': javascript('node', 'node --test', { packages: [], head: "const { it } = require('node:test');\n" }),
  pytest: {
    source: 'shop/price.py',
    price: `def discount(price, tier):\n    if tier == 'gold':\n        return price - price / 5\n    if tier == 'staff':\n        return price / 2\n    return price\n`,
    fileOf: (name) => `tests/test_${name}.py`,
    textOf: (cases) =>
      `from shop.price import discount\n${cases.map(([tier, value]) => `\n\ndef test_${tier}():\n    assert discount(100, '${tier}') == ${value}\n`).join('')}`,
    create: (files) => projectWith({ 'pytest.ini': '[pytest]\npythonpath = .\n', 'shop/__init__.py': '', ...files }),
  },
};
const [NONE, GOLD, STAFF] = [
  ['none', 100],
  ['gold', 80],
  ['staff', 50],
];

function sessionFor({ source, price, fileOf, textOf, create }) {
  const repo = create({ [source]: price, [fileOf('old')]: textOf([NONE]), [fileOf('other')]: textOf([NONE]) });
  const session = openSession();
  const runs = vi.spyOn(WarmSuite.prototype, 'run');
  onTestFinished(() => (runs.mockRestore(), vi.unstubAllEnvs(), session.close()));
  /** Writes the files, and proves the first. */
  const proofOf = async (files) => {
    repo.write(files);
    runs.mockClear();
    const steps = [];
    const reporter = { step: (text) => void steps.push(text), detail: () => {}, warn: () => {} };
    const { tests } = await prove({ folder: repo.root, reporter, session }, { files: Object.keys(files).slice(0, 1) });
    return {
      codes: tests.map(({ verdict, reason }) => reason ?? verdict),
      isCopied: steps.some((text) => /copying/i.test(text)),
      asksOld: runs.mock.calls.some(([request]) => request.files?.includes(fileOf('old')) ?? true),
      measures: (await Promise.all(runs.mock.results.map(({ value }) => value))).some(
        ({ coverage }) => coverage?.get(source)?.hitLines.length,
      ),
      tests,
    };
  };
  return { repo, proofOf };
}

test.for(Object.keys(RUNNERS))('%s follows each edit between proofs', async (name, context) => {
  if (name === 'pytest') needs(context, 'python3', '-c', 'import pytest, coverage');
  if (name === 'vitest 5') needs(context, 'test', '-d', process.env.HEAL_VITEST_5 ?? '/nonexistent');
  const { source, price, fileOf, textOf } = RUNNERS[name];
  const { repo, proofOf } = sessionFor(RUNNERS[name]);
  const [first, second] = [fileOf('first'), fileOf('second')];

  expect(await proofOf({ [first]: textOf([NONE]) })).toMatchObject({ codes: ['covered_elsewhere'], isCopied: true });
  expect(await proofOf({ [first]: textOf([['gold', 81]]) })).toMatchObject({ codes: ['failing'], isCopied: false });
  const mended = await proofOf({ [first]: textOf([GOLD]) });
  expect(mended).toMatchObject({ codes: ['keep'], isCopied: false, measures: true });
  expect(mended.tests).toEqual(repo.json(['prove', first]).tests);
  expect(await proofOf({ [first]: `${textOf([GOLD])}\n` })).toMatchObject({ codes: ['keep'], asksOld: false });

  if (!/^(vitest|jest|pytest)$/.test(name)) return;

  // The first file is now part of the suite, for as long as it catches the same.
  expect(await proofOf({ [second]: textOf([GOLD]) })).toMatchObject({ codes: ['covered_elsewhere'], isCopied: false });
  expect((await proofOf({ [second]: textOf([GOLD]), [first]: textOf([STAFF]) })).codes).toEqual(['keep']);
  expect((await proofOf({ [second]: textOf([STAFF]) })).codes).toEqual(['covered_elsewhere']);
  expect(await proofOf({ [second]: textOf([STAFF]), [first]: null })).toMatchObject({
    codes: ['keep'],
    isCopied: false,
  });

  const changed = await proofOf({ [second]: textOf([STAFF]), [source]: price.replace('/ 2', '/ 4') });
  expect(changed).toMatchObject({ codes: ['failing'], isCopied: true });
});

test('a change to a file that was not on trial, or to an installed package, is seen', async () => {
  const { fileOf, textOf } = RUNNERS['node:test'];
  const { proofOf } = sessionFor(RUNNERS['node:test']);
  const test = { [fileOf('new')]: textOf([['gold', "require('rates').gold"]]) };
  const rate = (gold) => ({ 'node_modules/rates/index.js': `exports.gold = ${gold};\n` });
  expect((await proofOf({ ...test, ...rate(81) })).codes).toEqual(['failing']);
  expect(await proofOf({ ...test, ...rate(80) })).toMatchObject({ codes: ['keep'], isCopied: true });
  expect((await proofOf({ ...test, [fileOf('old')]: textOf([NONE, GOLD]) })).codes).toEqual(['covered_elsewhere']);
});

test.each(['a link', 'the packages above a link', 'NODE_PATH'])('a change outside is seen through %s', async (way) => {
  const { fileOf, textOf } = RUNNERS['node:test'];
  const { repo, proofOf } = sessionFor(RUNNERS['node:test']);
  const outside = new Sandbox();
  const rate = (gold) => outside.write({ 'node_modules/rates/index.js': `exports.gold = ${gold};\n` });
  outside.write({ 'rates/index.js': "module.exports = require('rates');\n" });
  fs.mkdirSync(repo.path('node_modules'));
  if (way === 'NODE_PATH') vi.stubEnv('NODE_PATH', outside.path('node_modules'));
  else fs.symlinkSync(outside.path(way === 'a link' ? 'node_modules/rates' : 'rates'), repo.path('node_modules/rates'));
  const suite = { [fileOf('old')]: textOf([NONE, ['gold', "require('rates').gold"]]) };
  const test = { [fileOf('new')]: textOf([GOLD]) };

  rate(80);
  expect((await proofOf({ ...test, ...suite })).codes).toEqual(['covered_elsewhere']);
  expect(await proofOf(test)).toMatchObject({ codes: ['covered_elsewhere'], isCopied: false });
  // The old test now fails, and so guards nothing.
  rate(81);
  expect(await proofOf(test)).toMatchObject({ codes: ['keep'], isCopied: true });
});

test('a change to a virtual environment outside is seen', async (context) => {
  needs(context, 'python3', '-c', 'import pytest, coverage');
  const { fileOf, textOf } = RUNNERS.pytest;
  const { repo, proofOf } = sessionFor(RUNNERS.pytest);
  const outside = new Sandbox();
  const ask = (python, code) => outside.run(python, ['-c', code]).stdout.trim();
  outside.run('python3', ['-m', 'venv', '--without-pip', '.']);
  const packages = path.relative(outside.root, ask('bin/python', 'import site; print(site.getsitepackages()[0])'));
  const rate = (gold) => outside.write({ [`${packages}/rates.py`]: `GOLD = ${gold}\n` });
  outside.write({ [`${packages}/tools.pth`]: ask('python3', 'import sys; print(*sys.path[1:], sep="\\n")') });
  vi.stubEnv('VIRTUAL_ENV', outside.root);
  repo.write({ [fileOf('old')]: `import rates\n${textOf([NONE, ['gold', 'rates.GOLD']])}` });
  const test = { [fileOf('new')]: textOf([GOLD]) };

  rate(80);
  expect((await proofOf(test)).codes).toEqual(['covered_elsewhere']);
  expect(await proofOf(test)).toMatchObject({ codes: ['covered_elsewhere'], isCopied: false });
  rate(800);
  expect(await proofOf(test)).toMatchObject({ codes: ['keep'], isCopied: true });
});

test('a test file that another imports is no longer known through that one', async () => {
  const { fileOf, textOf } = RUNNERS['node:test'];
  const { repo, proofOf } = sessionFor(RUNNERS['node:test']);
  const table = (tier) => `${textOf([STAFF])}exports.tier = '${tier}';\n`;
  const user = `${textOf([])}const { tier } = require('./table.test.js');
it('table', () => {\n  assert.strictEqual(discount(100, tier), { gold: 80, none: 100 }[tier]);\n});\n`;
  repo.commit({ [fileOf('table')]: table('gold'), [fileOf('user')]: user });
  await proofOf({ [fileOf('table')]: table('gold') });
  expect((await proofOf({ [fileOf('new')]: textOf([GOLD]) })).codes).toEqual(['covered_elsewhere']);
  expect((await proofOf({ [fileOf('new')]: textOf([GOLD]), [fileOf('table')]: table('none') })).codes).toEqual([
    'keep',
  ]);
});

test.each([
  ['in the project', "'left'"],
  ['in the temporary folder', "require('node:os').tmpdir() + '/heal-left-behind'"],
])('what a test left %s does not help its next version', async (_, place) => {
  const { fileOf, textOf } = RUNNERS['node:test'];
  const { proofOf } = sessionFor(RUNNERS['node:test']);
  const file = fileOf('new');
  expect((await proofOf({ [file]: textOf([GOLD], `  fs.writeFileSync(${place}, '');\n`) })).codes).toEqual(['keep']);
  const next = await proofOf({ [file]: textOf([GOLD], `  fs.readFileSync(${place});\n`) });
  expect(next).toMatchObject({ codes: ['failing'], isCopied: true, asksOld: false });
});
