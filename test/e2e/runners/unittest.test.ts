import fs from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { openProject } from '../../../src/config/project.ts';
import { createScratch } from '../../../src/runners/scratch/scratch.ts';
import { findSuites } from '../../../src/runners/suites.ts';
import { WarmSuite } from '../../../src/runners/warm/warm-suite.ts';
import { failureOf, projectWith, runFor, verdicts } from '../../support/runners.ts';
import { needs } from '../../support/tools.ts';

const ENVIRONMENT = process.env.HEAL_DJANGO ?? 'HEAL_DJANGO';
beforeEach((context) => needs(context, `${ENVIRONMENT}/bin/python`, '-c', 'import django, coverage'));

const PRICE = `def discount(price: int, tier: str) -> int:
    if price < 0:
        raise ValueError("negative price")
    if tier.lower() == "gold":
        return price - price // 5
    return price
`;
const HEAD = 'import unittest\nfrom shop.price import discount\n';
const GOLD = `${HEAD}class Gold(unittest.TestCase):\n    def test_gold(self):\n        self.assertEqual(discount(100, "gold"), 80)\n`;

/** Its environment has Django and no pytest. */
function shop(files) {
  const repo = projectWith({ '.gitignore': '.venv\n', ...files });
  fs.symlinkSync(ENVIRONMENT, repo.path('.venv'));
  return repo;
}

const KINDS = `${HEAD}
class Prices(unittest.TestCase):
    def test_wrong(self):
        self.assertEqual(discount(100, "gold"), 75)
    def test_crash(self):
        discount(1, None)
    def test_typo(self):
        discont(1)
    def test_rows(self):
        for price in (1, 2, 3):
            with self.subTest(price=price):
                self.assertEqual(discount(price, ""), 2)
    def test_skipped_row(self):
        for price in (1, 2):
            with self.subTest(price):
                if price == 2: self.skipTest("later")
    @unittest.expectedFailure
    def test_expected_failure(self):
        self.fail()
    @unittest.expectedFailure
    def test_unexpected_success(self):
        pass
    @unittest.skip("later")
    def test_later(self):
        pass
class Hooked(unittest.TestCase):
    def setUp(self):
        self.assertTrue(False)
    def test_set_up(self):
        pass
class Shared(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        raise OSError("no fixture")
    def test_class_set_up(self):
        pass
`;
const VERDICTS = {
  test_wrong: 'assertion',
  test_crash: 'source-bug',
  test_typo: 'type',
  test_rows: 'assertion',
  test_skipped_row: 'passed',
  test_expected_failure: 'passed',
  test_unexpected_success: 'setup',
  test_later: 'skipped',
  test_set_up: 'setup',
  test_class_set_up: 'setup',
};

describe('unittest', () => {
  const SOURCE = 'shop/price.py';
  const plain = (files) => shop({ 'shop/__init__.py': '', [SOURCE]: PRICE, ...files });

  test('each kind of result gets its category, in folders that are no packages, and the tree stays clean', async () => {
    const repo = plain({
      'tests/unit/test_price.py': KINDS,
      'tests/wide/test_price.py': GOLD,
      'tests/test_broken.py': 'import nowhere\n',
      'shop/unused.py': 'def idle():\n    return 1\ndef never():  # pragma: no cover\n    return 2\n',
    });
    const run = await runFor(repo, SOURCE, { coverage: true, perTest: true });
    expect(verdicts(run)).toEqual({ ...VERDICTS, test_gold: 'passed' });
    expect(run.tests.find(({ name }) => name === 'test_wrong')).toMatchObject({
      file: 'tests/unit/test_price.py',
      line: 5,
      suite: ['Prices'],
      failure: { expected: '75', actual: '80', line: 6 },
    });
    expect(failureOf(run, 'test_rows').message).toMatch(/price=1[^]*price=3/);
    expect(run.loadErrors).toMatchObject([{ file: 'tests/test_broken.py', failure: { category: 'import' } }]);
    expect(run.coverage.get('shop/unused.py').missedLines).toEqual([1, 2]);
    const gold = run.linesByTest.find(({ name }) => name === 'test_gold');
    expect(gold.lines.get(SOURCE).toSorted()).toEqual([2, 4, 5]);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test('files, names, a shuffle and bail choose what runs, and an exit leaves no result', async () => {
    const repo = plain({
      'tests/test_price.py': KINDS,
      'tests/test_syntax.py': 'def (\n',
      'tests/test_exit.py': `${GOLD}    def test_leave(self):\n        import os; os._exit(0)\n`,
    });
    const run = (file, request) => runFor(repo, SOURCE, { files: [`tests/test_${file}.py`], ...request });
    const order = async (shuffleSeed) => Object.keys(verdicts(await run('price', { shuffleSeed })));
    expect(verdicts(await run('price', { names: ['test_skipped_row'] }))).toEqual({ test_skipped_row: 'passed' });
    expect((await run('price', { names: ['test_none'] })).outcome).toBe('no_tests');
    expect((await run('price', { bail: true })).tests).toHaveLength(1);
    expect(await order(1)).not.toEqual(await order(2));
    expect((await run('syntax')).loadErrors).toMatchObject([
      { file: 'tests/test_syntax.py', failure: { category: 'type' } },
    ]);
    expect((await run('exit')).outcome).toBe('no_results');
  });

  test('children count for their test: with an environment of their own, forked, spawned and terminated', async () => {
    const jobs = ['own', 'fork', 'spawn', 'idle'].map((name) => `def ${name}(n):\n    return n\n`).join('');
    const repo = plain({
      '.coveragerc': '[run]\nconcurrency = multiprocessing\nparallel = true\nomit = shop/price.py\n',
      'shop/jobs.py': jobs,
      'test_jobs.py': `import multiprocessing, os, subprocess, sys, unittest
from shop import jobs
class Jobs(unittest.TestCase):
    def test_own(self):
        code = "import shop.jobs; shop.jobs.own(1)"
        done = subprocess.run([sys.executable, "-Bc", code], env={"PYTHONPATH": os.getcwd()}, cwd="/", capture_output=True)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
    def test_pools(self):
        for way in ("fork", "spawn"):
            with multiprocessing.get_context(way).Pool(1) as pool:
                self.assertEqual(pool.map(getattr(jobs, way), [1]), [1])
`,
    });
    const run = await runFor(repo, SOURCE, { coverage: true, perTest: true });
    expect(run.outcome, run.output).toBe('passed');
    expect(run.coverage.get('shop/jobs.py').missedLines).toEqual([8]);
    expect(run.coverage.has(SOURCE)).toBe(false);
    const bodies = run.linesByTest.map(({ lines }) =>
      lines
        .get('shop/jobs.py')
        .filter((line) => line % 2 === 0)
        .sort(),
    );
    expect(bodies).toEqual([[2], [4, 6]]);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test('the first tests of a project are ones that `python -m unittest` finds', () => {
    const repo = plain({});
    const result = repo.heal(['tests', `${SOURCE}:discount`, '--yes']);
    expect(repo.run('.venv/bin/python', ['-Bm', 'unittest']).stderr, result.stdout).toMatch(
      /Ran [1-9]\d* tests?[^]*OK/,
    );
  });
});

describe('django', () => {
  const SOURCE = 'backend/shop/models.py';
  const site = (files) =>
    shop({
      'backend/manage.py': `import os, sys
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "settings")
from django.core.management import execute_from_command_line
execute_from_command_line(sys.argv)
`,
      'backend/settings.py': `SECRET_KEY = "k"
INSTALLED_APPS = ["shop"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "db.sqlite3"}}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
TEST_RUNNER = "shop.running.Runner"
`,
      'backend/shop/__init__.py': '',
      'backend/shop/price.py': PRICE,
      'backend/shop/running.py': `from django.conf import settings
from django.test.runner import DiscoverRunner
class Runner(DiscoverRunner):
    def __init__(self, **options):
        settings.RATE = 2
        super().__init__(**{**options, "parallel": 2, "failfast": True})
`,
      [SOURCE]: `from django.conf import settings
from django.db import models
class Item(models.Model):
    n = models.IntegerField()
    def price(self):
        return self.n * settings.RATE + 1
def label(count: int) -> str:
    if count > 3:
        return "many"
    return "few"
`,
      'backend/shop/tests.py': `from django.test import TestCase
from .models import Item
class ItemTest(TestCase):
    def test_price(self):
        self.assertEqual(Item.objects.create(n=3).price(), 7)
`,
      ...files,
    });

  test("the project's TEST_RUNNER runs every test, within the scope of CI's command", async () => {
    const repo = site({
      'backend/shop/test_kinds.py': KINDS,
      'backend/shop/test_broken.py': 'import nowhere\n',
      '.github/workflows/ci.yml': `jobs:\n  test:\n    steps:\n      - working-directory: backend\n        run: coverage run --source=shop --omit=*/running.py manage.py test --parallel 4\n`,
    });
    const run = await runFor(repo, SOURCE, { coverage: true, perTest: true });
    expect(verdicts(run)).toEqual({ ...VERDICTS, test_price: 'passed' });
    expect(run.loadErrors).toMatchObject([{ file: 'backend/shop/test_broken.py', failure: { category: 'import' } }]);
    expect([...run.coverage.keys()].filter((file) => !file.endsWith('__.py')).sort()).toEqual([
      SOURCE,
      'backend/shop/price.py',
    ]);
    expect(run.linesByTest.find(({ name }) => name === 'test_price').lines.get(SOURCE)).toEqual([6]);
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test('settings that do not load, and a failed system check, are load errors in their own words', async () => {
    const repo = site({
      'tox.ini': '[testenv]\nchangedir = backend\ncommands = python manage.py test --settings=other\n',
    });
    const causeOf = async () => (await runFor(repo, SOURCE)).loadErrors[0].failure.message;
    expect(await causeOf()).toContain("No module named 'other'");
    repo.write({
      'backend/other.py': 'from settings import *\n',
      [SOURCE]: repo.read(SOURCE).replace('IntegerField', 'DecimalField'),
    });
    expect(await causeOf()).toContain('fields.E130');
  });

  test('a warm host migrates once, and each run loads the code anew', async () => {
    const repo = site({
      'backend/shop/test_migrating.py': `import unittest
from django.db.models.signals import post_migrate
heard = []
post_migrate.connect(lambda **_: heard.append(1), weak=False)
class Migrating(unittest.TestCase):
    def test_migrated(self):
        self.assertTrue(heard)
`,
    });
    const project = openProject(repo.root);
    const scratch = await createScratch(project);
    const warm = new WarmSuite(scratch, (await findSuites(project)).suiteOf(SOURCE));
    const run = async () => verdicts(await warm.run({ purpose: 'mutant' }, 'reused'));
    try {
      expect(await run()).toEqual({ test_price: 'passed', test_migrated: 'passed' });
      new repo.constructor(scratch.root).write({ [SOURCE]: repo.read(SOURCE).replace('+ 1', '- 1') });
      expect(await run()).toEqual({ test_price: 'assertion', test_migrated: 'assertion' });
    } finally {
      warm.close();
      scratch.remove();
    }
  });

  test('a test of a model is proved, and a generated one is found by manage.py', () => {
    const repo = site({});
    const proof = repo.json(['prove', 'backend/shop/tests.py']);
    expect(proof.tests).toMatchObject([{ name: 'test_price', verdict: 'keep' }]);
    const result = repo.heal(['tests', `${SOURCE}:label`, '--yes']);
    const own = repo.run('sh', ['-c', 'cd backend && ../.venv/bin/python -B manage.py test -k label']);
    expect(own.stderr, result.stdout).toMatch(/Ran [1-9]\d* tests?[^]*OK/);
  });
});
