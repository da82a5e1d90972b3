// With a server on this machine, nothing that aims the suite at it or prepares it is mutated.
import { expect, onTestFinished, test } from 'vitest';
import { openProject } from '../../../src/config/project.ts';
import { createScratch } from '../../../src/runners/scratch/scratch.ts';
import { findSuites } from '../../../src/runners/suites.ts';
import { readSubjects } from '../../../src/verify/mutants/subject.ts';
import { Bench } from '../../../src/verify/proof/bench.ts';
import { cautionFor } from '../../../src/verify/proof/caution.ts';
import { manifest, projectWith } from '../../support/runners.ts';
import { needs } from '../../support/tools.ts';

const SERVER = 'MongoDB on 127.0.0.1:27017';

/** Lines that end in a comment `free` must have mutants, and no other line may. */
async function expectFree(repo, file) {
  const project = openProject(repo.root);
  const scratch = await createScratch(project);
  onTestFinished(() => scratch.remove());
  const bench = new Bench({ ...scratch, servers: [SERVER] }, (await findSuites(project)).suiteOf(file));
  const text = repo.read(file);
  const read = await readSubjects(file, text, [[1, Infinity]], (source) => cautionFor(bench, file, source, () => {}));
  const [{ mutants, withheld }] = read.subjects;
  const free = text.split('\n').flatMap((line, at) => (line.endsWith(' free') ? at + 1 : []));
  expect([...new Set(mutants.map(({ line }) => line))]).toEqual(free);
  expect(withheld).toContain(SERVER);
  expect(read.broken).toBeUndefined();
  return read;
}

const LIB = `const LIMIT = 1 + 2;
function suffix(mode) {
  return mode === 'test' ? '-test' : '';
}
function pick(mode) {
  return 'shop' + suffix(mode);
}
function lazyUrl() {
  return process.env.DATABASE_URL || 'none';
}
async function seed(count) {
  await null;
  return count + 1;
}
function scaled(factor) {
  const twice = factor * 2;
  return (n) =>
    n * twice; // free
}
const triple = scaled(1.5);
function price(n) {
  return triple(n) + LIMIT; // free
}
`;
const NAMES = '{ pick, seed, price }';

test.each([
  ['jest', 'jest', false],
  ['mocha', 'mocha', false],
  ['vitest', 'vitest --globals', true],
  ['node:test', 'node --test', true],
])('%s', async (runner, script, isModule) => {
  const load = (what, from) =>
    isModule ? `import ${what} from '${from}';\n` : `const ${what} = require('${from}');\n`;
  const head = runner === 'node:test' ? load('{ it, beforeEach }', 'node:test') : '';
  const repo = projectWith(
    {
      'package.json': manifest(script, isModule ? { type: 'module' } : {}),
      'src/lib.js': `${LIB}${isModule ? 'export' : 'module.exports ='} ${NAMES};\n`,
      'src/store.js': `${isModule ? 'export ' : ''}function open(where) {\n  return driver.connect(where);\n}\n`,
      'src/app.js': `${load(NAMES, './lib.js')}function start(mode) {\n  const where = pick(mode);\n  return open(where);\n}\n`,
      'test/a.test.js': `${head}${load(NAMES, '../src/lib.js')}beforeEach(async () => {\n  await null;\n  await seed(1);\n});\nit('prices', () => {\n  price(1);\n});\n`,
    },
    runner === 'node:test' ? [] : [runner],
  );
  const { canary } = await expectFree(repo, 'src/lib.js');
  expect(canary.slice(0, LIB.indexOf('  return (n)'))).toBe(LIB.slice(0, LIB.indexOf('  return (n)')));
});

test('pytest', async (context) => {
  needs(context, 'python3', '-c', 'import pytest');
  const repo = projectWith({
    'pytest.ini': '[pytest]\n',
    'lib.py': `LIMIT = 1 + 2
def pick(mode):
    return "shop" + mode
def start(mode):
    return create_engine(pick(mode))
def seed(count):
    """Fills."""
    return count + 1
def clean(count): return count - 1
def price(n):
    return sorted([n], key=lambda each: each + LIMIT)  # free
`,
    'conftest.py': 'import lib, pytest\n@pytest.fixture(autouse=True)\ndef rows():\n    lib.seed(1)\n',
    'test_lib.py':
      'import lib, unittest\nclass Test(unittest.TestCase):\n    def tearDown(self):\n        lib.clean(1)\n    def test_price(self):\n        lib.price(1)\n',
  });
  await expectFree(repo, 'lib.py');
});
