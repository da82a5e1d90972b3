import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PRICE, UNRULY } from '../synthesis/python-samples.ts';
import { expectToGuard, generateFor, pytestPasses, TEST_FILE } from '../support/python.ts';
import { Sandbox, temporaryFolder } from '../support/sandbox.ts';
import { needs } from '../support/tools.ts';

test("a method is given the class of another module that it declares, and never a value in that one's place", async (context) => {
  const files = { 'shop/people.py': 'class Buyer:\n    def __init__(self, age: int):\n        self.age = age\n' };
  const source = `from shop.people import Buyer


class Till:
    def fee(self, buyer: Buyer) -> int:
        return 4
`;
  const { text } = await generateFor(context, source, { files });
  expect(text).toMatch(/assert till\.fee\(Buyer\(\d+\)\) == 4/);
});

test('a module with only private names is tested through one that uses it', async (context) => {
  const files = {
    'shop/__init__.py': 'from shop.fees import fee\n',
    'shop/fees.py': 'from shop.lib import _capped\n\n\ndef fee(amount: int):\n    return _capped(amount) + 1\n',
  };
  const source = 'def _capped(amount):\n    if amount > 40:\n        return 40\n    return amount\n';
  const { sandbox, text } = await generateFor(context, source, { files });
  expect(text).toMatch(/^from shop import fee\n/);
  expectToGuard(sandbox, [['return 40', 'return 41']]);
});

test('an endless loop, a memory blow-up and an exit cost one input, and nothing unsteady is pinned', async (context) => {
  const { sandbox, text, tests, declined } = await generateFor(context, UNRULY);
  expect([...new Set(tests.map(({ target }) => target))]).toEqual(['spin', 'hoard', 'leave', 'age', 'epoch', 'editor']);
  expect(text).not.toContain('(7)');
  for (const name of ['coin', 'letters', 'system', 'separator', 'minor', 'caller'])
    expect(declined[name]).toContain('depends on time');
  expect(declined.register).toContain('changes the globals');
  expect(pytestPasses(sandbox)).toBe(true);
});

test('what reaches outside through another module is stopped, even if it swallows the refusal', async (context) => {
  const folder = temporaryFolder();
  const [precious, made] = ['precious', 'made'].map((name) => JSON.stringify(path.join(folder, name)));
  fs.writeFileSync(JSON.parse(precious), 'kept');
  let connections = 0;
  const server = net.createServer((socket) => (connections++, socket.destroy())).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const deeds = {
    remove: `os.remove(${precious})`,
    overwrite: `open(${precious}, "w")`,
    read: `open(${precious}).read()`,
    spawn: `subprocess.run(["touch", ${made}])`,
    store: `sqlite3.connect(${made})`,
    connect: `socket.create_connection(("127.0.0.1", ${server.address().port}))`,
  };
  const names = Object.keys(deeds);
  const helper = (name) =>
    `def ${name}():\n    try:\n        ${deeds[name]}\n    except BaseException:\n        pass\n`;
  const source = [
    'from shop import outside',
    ...names.map((name) => `def ${name}(n: int):\n    outside.${name}()\n    return n + 1`),
  ];
  const files = { 'shop/outside.py': ['import os, socket, sqlite3, subprocess', ...names.map(helper)].join('\n') };
  const { text, declined } = await generateFor(context, source.join('\n'), { files });
  expect(text).toBe('');
  for (const name of names)
    expect(declined[name]).toMatch(/reaches files, processes or the network.*--generator claude/);

  const onLoad = await generateFor(context, `import os\n${deeds.remove}\n${PRICE}`);
  expect(onLoad.declined.discount).toContain('does not load in a confined process (PermissionError: os.remove');
  expect(fs.readdirSync(folder)).toEqual(['precious']);
  expect(fs.readFileSync(JSON.parse(precious), 'utf8')).toBe('kept');
  expect(connections).toBe(0);
});

test('heal tests closes the gaps of a Python project with no flags', (context) => {
  needs(context, 'python3', '-c', 'import pytest, coverage');
  const sandbox = Sandbox.repository({
    'shop/__init__.py': '',
    'shop/lib.py': PRICE,
    [TEST_FILE]: 'from shop.lib import discount\n\n\ndef test_plain():\n    assert discount(5, "none") == 5\n',
  });
  const [{ outcome, coverage }] = sandbox.json(['tests', '--yes']).targets;
  expect(outcome).toBe('landed');
  expect(coverage.after.lines_hit).toBe(coverage.after.lines_found);
  expectToGuard(sandbox, [
    ['/ 5', '/ 4'],
    ['price < 0', 'price <= 0'],
    ['ValueError', 'TypeError'],
  ]);
});

test('a class inside a class is named and made through its owner', async (context) => {
  const source = `import enum

class Street:
    class Side(enum.Enum):
        LEFT = 1
        RIGHT = 2

    class House:
        def __init__(self, number: int):
            self.number = number

def side_of(house: Street.House) -> Street.Side:
    if house.number % 2:
        return Street.Side.LEFT
    return Street.Side.RIGHT
`;
  const { sandbox } = await generateFor(context, source);
  expectToGuard(sandbox, [['return Street.Side.LEFT', 'return Street.Side.RIGHT']]);
});
