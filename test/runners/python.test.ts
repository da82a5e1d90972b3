import { expect, test } from 'vitest';
import { openProject } from '../../src/config/project.ts';
import { djangoCommandOf } from '../../src/runners/django/command.ts';
import { scopeOf } from '../../src/runners/python/scope.ts';
import { RUNNERS } from '../../src/runners/runners.ts';
import { findSuites } from '../../src/runners/suites.ts';
import { Sandbox } from '../support/sandbox.ts';

const MANAGE = { 'manage.py': 'from django.core.management import execute_from_command_line' };
const CLASSES = { 'tests/test_a.py': 'import unittest\nclass A(unittest.TestCase):\n    def test_a(self): pass\n' };
const FUNCTIONS = { 'tests/test_a.py': 'def test_a(): pass\n' };
const workflow = (run) => ({
  '.github/workflows/ci.yml': `jobs:\n  a:\n    steps:\n      - name: pytest\n        run: ${run}\n`,
});

async function suiteIn(files, file = 'shop/a.py') {
  const repo = Sandbox.repository({ '.venv/pyvenv.cfg': '', ...files });
  return { ...(await findSuites(openProject(repo.root))).suiteOf(file), root: repo.root };
}

test.each([
  ['django', 'beside an unused pytest', { ...MANAGE, ...CLASSES, 'requirements.txt': 'pytest' }],
  ['pytest', 'with pytest-django', { ...MANAGE, ...CLASSES, 'requirements/dev.txt': 'pytest-django==4' }],
  ['pytest', 'for tests that manage.py would miss', { ...MANAGE, ...FUNCTIONS, 'pytest.ini': '[pytest]' }],
  ['django', 'for an app with no manage.py', workflow('python -m django test --settings=tests.settings')],
  ['unittest', 'with no pytest installed or named', CLASSES],
  [
    'unittest',
    'where a recipe says so',
    { ...CLASSES, '.venv/bin/pytest': '', Makefile: 'test:\n\t@python -m unittest\n' },
  ],
  [
    'unittest',
    'where pytest is only being installed',
    { ...CLASSES, ...workflow('pip install pytest && python -m unittest') },
  ],
  ['pytest', 'where it is installed', { ...CLASSES, '.venv/bin/pytest': '' }],
  ['pytest', 'for plain functions', FUNCTIONS],
])('the runner is %s %s', async (runner, _, files) => {
  expect((await suiteIn(files)).runner).toBe(runner);
});

test.each([
  ['', "Flask's commands", { 'shop/manage.py': 'from flask.cli import FlaskGroup' }],
  ['', 'a module named setup', { 'shop/setup.py': 'def create_tables(): pass' }],
  ['shop', "Django's launcher", { 'shop/manage.py': MANAGE['manage.py'] }],
  ['shop', 'a build script', { 'shop/setup.py': 'from setuptools import setup\nsetup(tests_require=["pytest"])' }],
])('the tests run in "%s" when an import package holds %s', async (folder, _, files) => {
  const around = { 'pyproject.toml': '[tool.pytest.ini_options]', 'shop/tests/conftest.py': 'import pytest' };
  expect((await suiteIn({ ...around, 'shop/__init__.py': '', ...files })).folder).toBe(folder);
});

test.each([
  [
    { 'tox.ini': '[testenv]\r\ncommands =\r\n  py3: pytest \\\r\n    --cov {envsitepackagesdir}/shop {posargs}\r\n' },
    { source: ['shop'] },
  ],
  [
    { 'tox.ini': '[testenv]\ncommands = {envpython} -m coverage run --rcfile={toxinidir}/rc -m pytest\n', rc: '' },
    { rcfile: './rc' },
  ],
  [{ 'pyproject.toml': '[tool.tox.env_run_base]\ncommands = [["pytest", "--cov=shop"]]\n' }, { source: ['shop'] }],
  [
    { 'noxfile.py': 'def tests(session):\n    session.run("pytest", "--cov=shop", *session.posargs)\n' },
    { source: ['shop'] },
  ],
  [{ Makefile: 'APP = shop\na:\n\tpytest --cov=$(APP)\nb:\n\tpytest --cov=cart\n' }, { source: ['shop', 'cart'] }],
  [
    workflow("coverage run --omit='*/a/*,b.py' --source shop manage.py test"),
    { source: ['shop'], omit: ['*/a/*', 'b.py'] },
  ],
  [workflow('cd other && pytest --cov=other'), {}],
  [workflow('pytest --cov=${{ matrix.package }}'), {}],
  [workflow('[broken pytest --cov=shop'), {}],
])('the scope in %j', async (files, scope) => {
  expect(scopeOf(await suiteIn(files))).toEqual({ home: '', ...scope });
});

test("Django's command keeps its settings and labels, and nothing that shortens or spreads a run", async () => {
  const tox =
    '[testenv]\nsetenv =\n  DJANGO_SETTINGS_MODULE = site.quick\ncommands = ./manage.py test --parallel 4 --failfast -p "*_spec.py" shop\n';
  expect(djangoCommandOf(await suiteIn({ ...MANAGE, 'tox.ini': tox }))).toEqual({
    script: './manage.py',
    flags: ['--pattern=*_spec.py'],
    labels: ['shop'],
    env: { DJANGO_SETTINGS_MODULE: 'site.quick' },
  });
});

test.each([
  [{ ...MANAGE, 'shop/__init__.py': '', 'shop/tests.py': '' }, 'shop/test_a.py'],
  [{ ...MANAGE, 'tests/__init__.py': '' }, 'tests/test_a.py'],
  [workflow("python -m unittest discover -s checks -p '*_test.py'"), 'checks/a_test.py'],
])('a new test goes where discovery finds it: %j', async (files, place) => {
  const suite = await suiteIn(files);
  expect(RUNNERS[suite.runner].placeFor(suite, 'tests/test_a.py')).toBe(place);
});
