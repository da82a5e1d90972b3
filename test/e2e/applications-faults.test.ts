// Every line runs, and the tests miss faults in them. The amplifier adds the inputs and assertions that they lack.
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openProject } from '../../src/config/project.ts';
import { takeSnapshot } from '../../src/indexer/take-snapshot.ts';
import { createScratch } from '../../src/runners/scratch/scratch.ts';
import { findSuites } from '../../src/runners/suites.ts';
import { amplify } from '../../src/synthesis/amplify/amplify.ts';
import { readSource } from '../../src/synthesis/languages/table.ts';
import { applyMutant, mutantsOf } from '../../src/verify/mutants/mutants.ts';
import { Sandbox } from '../support/sandbox.ts';
import { needs } from '../support/tools.ts';

/** Writes the tests into `repo`. The file's first function is the target. */
async function amplified(repo, file, test_file, gaps) {
  const project = openProject(repo.root);
  const snapshot = await takeSnapshot(project);
  const scratch = await createScratch(project);
  onTestFinished(scratch.remove);
  const suite = (await findSuites(project)).suiteOf(file);
  const place = { project, snapshot, suite, tree: scratch, scratch, environment: {}, withheld: [], progress() {} };
  const [{ symbol, start, end }] = (await snapshot.outlineOf(file)).functions;
  const targets = [{ target: symbol, file, symbol, lines: [start, end], gaps, test_file }];
  const task = { ...(await readSource(scratch.root, file, place)), targets, maxTests: 5, deadline: Infinity };
  const result = await amplify(task, place, scratch);
  repo.write({ [test_file]: fs.readFileSync(path.join(scratch.root, test_file), 'utf8') });
  return result;
}

/** Asks for each survivor of the suite but those of the `condition`'s line, which is a gap as a whole. */
async function expectAllNoticed(repo, { file, testFile, condition, command }) {
  const source = repo.read(file);
  const passesWith = (text) => {
    repo.write({ [file]: text });
    const { status } = repo.run(command[0], command.slice(1));
    repo.write({ [file]: source });
    return status === 0;
  };
  const survives = (mutant) => passesWith(applyMutant(source, mutant));
  const survivors = (await mutantsOf(file, source, [1, 7])).filter(survives);
  expect(new Set(survivors.map(({ line }) => line)).size).toBeGreaterThanOrEqual(3);
  const gaps = survivors
    .filter(({ line }) => line !== condition)
    .map(({ id, line, description }) => ({ kind: 'survivor', line, id, change: description }));

  const { tests } = await amplified(repo, file, testFile, [...gaps, { kind: 'condition', line: condition, text: '' }]);

  const leads = tests.flatMap((each) => each.leads);
  expect(survivors.filter(({ id }) => !leads.includes(id)).map(({ description }) => description)).toEqual([]);
  expect(passesWith(source)).toBe(true);
  expect(survivors.filter(survives)).toEqual([]);
}

test('JavaScript tests gain an assertion, a boundary and a telling number', async () => {
  const repo = Sandbox.repository({
    'package.json': '{ "scripts": { "test": "node --test" } }',
    'src/cart.js': `exports.add = function add(cart, price, count) {
  if (price < 5) {
    throw new RangeError('too cheap');
  }
  cart.total = price * count;
  cart.state = 'open';
  return true;
};
`,
    'test/cart.test.js': `const assert = require('node:assert/strict');
const test = require('node:test');
const { add } = require('../src/cart.js');

test('adds an item', () => {
  const cart = { total: 0, state: 'new' };
  assert.equal(add(cart, 20, 1), true);
});

test('refuses a trifle', () => {
  assert.throws(() => add({}, 2, 1), /too cheap/);
});
`,
  });
  const command = [process.execPath, 'test/cart.test.js'];
  await expectAllNoticed(repo, { file: 'src/cart.js', testFile: 'test/cart.test.js', condition: 2, command });
});

test('Python tests gain an assertion, a boundary and a telling number', async (context) => {
  needs(context, 'python3', '-c', 'import pytest');
  const repo = Sandbox.repository({
    'pytest.ini': '[pytest]\npythonpath = .\n',
    'shop/__init__.py': '',
    'shop/cart.py': `def add(cart, price, count):
    if price < 5:
        raise ValueError("too cheap")
    cart.total = price * count
    cart.state = "open"
    return True


class Cart:
    def __init__(self):
        self.total = self.state = None
`,
    'tests/test_cart.py': `import pytest

from shop.cart import Cart, add


def test_adds_an_item():
    cart = Cart()
    assert add(cart, 20, 1) is True


def test_refuses_a_trifle():
    with pytest.raises(ValueError, match="too cheap"):
        add(Cart(), 2, 1)
`,
  });
  const command = ['python3', '-B', '-m', 'pytest', '-qx', '-p', 'no:cacheprovider'];
  await expectAllNoticed(repo, { file: 'shop/cart.py', testFile: 'tests/test_cart.py', condition: 2, command });
});

test('an option that is a flag in one test and a text in another is given as a flag', async () => {
  const header = "const assert = require('node:assert/strict');\nconst test = require('node:test');\n";
  const repo = Sandbox.repository({
    'package.json': '{ "scripts": { "test": "node --test" } }',
    'src/place.js': `exports.placeOf = function placeOf(options) {
  if (options.stdout) {
    return 'the terminal';
  }
  return options.file;
};
`,
    'test/place.test.js': `${header}const { placeOf } = require('../src/place.js');

const ran = { stdout: 'some output' };
const piped = { stdout: false };

test('is the file', () => {
  assert.equal(placeOf({ file: 'a.txt' }), 'a.txt');
});
`,
  });
  await amplified(repo, 'src/place.js', 'test/place.test.js', [{ kind: 'line', line: 3 }]);
  expect(repo.read('test/place.test.js')).toContain("placeOf({ file: 'a.txt', stdout: true })");
});
