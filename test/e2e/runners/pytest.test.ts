import { beforeEach, expect, test } from 'vitest';
import { openProject } from '../../../src/config/project.ts';
import { createScratch } from '../../../src/runners/scratch/scratch.ts';
import { failureOf, projectWith, runFor, verdicts } from '../../support/runners.ts';
import { needs } from '../../support/tools.ts';

const PRICE = `def discount(price, tier):
    if price < 0:
        raise ValueError("negative price")
    if tier.lower() == "gold":
        return price - price // 5
    return price
`;
const SOURCE = 'lib/shop/price.py';
const HEAD = 'import pytest, unittest\nfrom shop.price import discount\n';
const GOLD = `${HEAD}def test_gold():\n    assert discount(100, "gold") == 80\n`;

beforeEach((context) => needs(context, 'python3', '-c', 'import pytest, coverage'));

/** A project with a virtual environment, into which it is installed editable. */
function shop(files, { tools = true } = {}) {
  const repo = projectWith({
    '.gitignore': '.venv\n',
    'pyproject.toml': '[tool.pytest.ini_options]\naddopts = "-x"\n[tool.coverage.run]\nomit = ["*/legacy.py"]\n',
    'lib/shop/__init__.py': '',
    [SOURCE]: PRICE,
    ...files,
  });
  const ask = (python, code) => repo.run(python, ['-Bc', code]).stdout.trim();
  repo.run('python3', ['-m', 'venv', '--without-pip', '.venv']);
  const site = ask('.venv/bin/python', 'import os, site; print(os.path.relpath(site.getsitepackages()[0]))');
  const libraries = ask(
    'python3',
    'import pytest, coverage; print(*(m.__path__[0] + "/.." for m in (pytest, coverage)), sep="\\n")',
  );
  repo.write({ [`${site}/shop.pth`]: `${repo.path('lib')}\n${tools ? libraries : ''}\n` });
  return repo;
}

test('each kind of failure gets its category, and the tree stays clean', async () => {
  const repo = shop({
    'lib/shop/unused.py': 'def idle():\n    return 1\n',
    'lib/shop/legacy.py': 'x = 1\n',
    'tests/test_broken.py': 'import nowhere\n',
    'tests/test_price.py': `${HEAD}
def test_wrong():
    assert discount(100, "gold") == 75
def test_backwards():
    assert 75 == discount(100, "gold")
def test_crash():
    assert discount(1, None) == 1
def test_own_raise():
    discount(-1, "")
def test_no_raise():
    with pytest.raises(ValueError):
        discount(1, "")
def test_typo():
    discont(1)
def test_fixture(nothing):
    pass
@pytest.mark.xfail
def test_expected_failure():
    assert False
@pytest.mark.skip
def test_later():
    pass
class Prices(unittest.TestCase):
    def test_unit(self):
        self.assertEqual(discount(100, "gold"), 70)
    def test_sub(self):
        with self.subTest(1):
            self.assertEqual(discount(1, ""), 2)
`,
  });
  const run = await runFor(repo, SOURCE, { coverage: true });
  expect(verdicts(run)).toEqual({
    test_wrong: 'assertion',
    test_backwards: 'assertion',
    test_crash: 'source-bug',
    test_own_raise: 'source-bug',
    test_no_raise: 'assertion',
    test_typo: 'type',
    test_fixture: 'setup',
    test_expected_failure: 'passed',
    test_later: 'skipped',
    test_unit: 'assertion',
    test_sub: 'assertion',
  });
  expect(run.tests[0]).toMatchObject({ file: 'tests/test_price.py', line: 4 });
  expect(failureOf(run, 'test_wrong')).toMatchObject({ expected: '75', actual: '80', line: 5 });
  expect(failureOf(run, 'test_backwards')).toMatchObject({ expected: '75', actual: '80' });
  expect(failureOf(run, 'test_unit')).toMatchObject({ expected: '70', actual: '80' });
  expect(failureOf(run, 'test_own_raise')).toMatchObject({
    errorType: 'ValueError',
    thrownAt: { file: SOURCE, line: 3 },
  });
  expect(run.loadErrors).toMatchObject([{ file: 'tests/test_broken.py', failure: { category: 'import' } }]);
  expect(run.coverage.get(SOURCE).missedLines).toEqual([]);
  expect(run.coverage.get('lib/shop/unused.py').missedLines).toEqual([1, 2]);
  expect(run.coverage.has('lib/shop/legacy.py')).toBe(false);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('a name chooses all its rows, each with its own lines, and no match is no pass', async () => {
  const rows =
    '@pytest.mark.parametrize("tier", ["gold", "tin"])\ndef test_tier(tier):\n    assert discount(5, tier)\n';
  const repo = shop({ 'tests/test_price.py': GOLD + rows });
  const files = ['tests/test_price.py'];
  const run = await runFor(repo, SOURCE, {
    files,
    names: ['test_tier'],
    shuffleSeed: 3,
    coverage: true,
    perTest: true,
  });
  expect(verdicts(run)).toEqual({ 'test_tier[gold]': 'passed', 'test_tier[tin]': 'passed' });
  expect(
    run.linesByTest
      .find(({ name }) => name === 'test_tier[tin]')
      .lines.get(SOURCE)
      .toSorted(),
  ).toEqual([2, 4, 6]);
  expect((await runFor(repo, SOURCE, { files, names: ['test_none'] })).outcome).toBe('no_tests');
});

test('a broken conftest is a load error, and a test that exits leaves no result', async () => {
  const repo = shop({ 'tests/test_price.py': `${GOLD}def test_exit():\n    import os; os._exit(0)\n` });
  expect((await runFor(repo, SOURCE)).outcome).toBe('no_results');
  repo.write({ 'tests/conftest.py': 'import nowhere\n' });
  expect((await runFor(repo, SOURCE)).loadErrors).toMatchObject([
    { file: 'tests/conftest.py', failure: { category: 'import' } },
  ]);
});

test('an editable install imports from the copy, and bytecode hides no change of the same size and time', async () => {
  const repo = shop({ 'tests/test_price.py': GOLD });
  const scratch = await createScratch(openProject(repo.root));
  const copy = new repo.constructor(scratch.root);
  const request = { env: { PYTHONDONTWRITEBYTECODE: undefined } };
  for (const [divisor, outcome] of [
    [5, 'passed'],
    [4, 'failed'],
  ]) {
    copy.write({ [SOURCE]: PRICE.replace('// 5', `// ${divisor}`) });
    copy.run('touch', ['-t', '202301010000', SOURCE]);
    expect((await runFor(repo, SOURCE, request, scratch)).outcome).toBe(outcome);
  }
  scratch.remove();
});

test('a missing pytest comes with its install command', async () => {
  await expect(runFor(shop({ 'tests/test_price.py': GOLD }, { tools: false }), SOURCE)).rejects.toMatchObject({
    code: 'runner_missing',
    hint: 'Run `.venv/bin/python -m pip install pytest`.',
  });
});

test('a project that makes errors of warnings is measured, though coverage.py has one', async () => {
  const repo = shop({
    'pyproject.toml': '[tool.pytest.ini_options]\nfilterwarnings = ["error"]\n',
    'lib/shop/old.py': 'print "from Python 2"\n',
    'tests/test_price.py': GOLD,
  });
  const run = await runFor(repo, SOURCE, { coverage: true });
  expect(run.coverage.get(SOURCE).missedLines).toEqual([3, 6]);
});

test("pytest-cov's scope holds, and neither xdist nor -x costs a line", async (context) => {
  const environment = process.env.HEAL_PYTEST_PLUGINS ?? 'HEAL_PYTEST_PLUGINS';
  needs(context, `${environment}/bin/python`, '-c', 'import pytest_cov, xdist');
  const repo = projectWith({
    '.gitignore': '.venv\n',
    'pytest.ini': '[pytest]\naddopts = -x -n 2 --cov=shop --cov-config=ci/rc --cov-fail-under=100 --cov-report=xml\n',
    'ci/rc': '[report]\nexclude_also = raise ValueError\n',
    'src/shop/__init__.py': '',
    'src/shop/price.py': PRICE,
    'src/shop/unused.py': 'x = 1\nraise ValueError\n',
    'src/other.py': 'x = 1\n',
    'tests/test_price.py': `${HEAD}import other\ndef test_first():\n    assert False\n${GOLD}`,
  });
  repo.run('ln', ['-s', environment, '.venv']);
  const { coverage } = await runFor(repo, 'src/other.py', { coverage: true });
  expect(coverage.get('src/shop/price.py').missedLines).toEqual([6]);
  expect(coverage.get('src/shop/unused.py').missedLines).toEqual([1]);
  expect(coverage.has('src/other.py')).toBe(false);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('a src folder hides no module of the standard library', async () => {
  const repo = shop({
    'src/logging.py': 'import logging\nLOG = logging.getLogger("shop")\n',
    'tests/test_log.py': 'from src.logging import LOG\ndef test_name():\n    assert LOG.name == "shop"\n',
  });
  expect(verdicts(await runFor(repo, SOURCE))).toEqual({ test_name: 'passed' });
});
