import { expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

const script = (value, head = '', parameter = 'n') =>
  `${head}\nexport function f(${parameter}) {\n  if (n) {\n    return ${value};\n  }\n  return 2;\n}\n`;
const python = (value, head = '') => `${head}\ndef f(n):\n    if n:\n        return ${value}\n    return 2\n`;

const SAMPLES = {
  'pure.js': [script('n + 1', "throw new Error('never run');"), undefined],
  'disk.js': [script('fs.readFileSync(n)', "import fs from 'node:fs';"), 'the file system'],
  'orm.js': [script('db.user.find(n)', "import db from './client.js';"), 'a database'],
  'clock.js': [script('Date.now()'), undefined],
  'dice.js': [script('Math.random()'), 'chance'],
  'styled.js': [script('n + 1', "import './a.css';"), 'a bundler'],
  'socket.ts': [script('n.id', "import type { Peer } from 'peers';", 'n: Peer'), 'cannot build'],
  'pure.py': [python('n + 1'), undefined],
  'view.py': [python('request.args[n]', 'from flask import request'), 'a request'],
  'model.py': [python('User.objects.get(id=n)', 'from models import User'), 'a database'],
  'hook.py': [python('curl.post(url, json=n)', 'from lib import curl'), 'the network'],
  'price.go': ['package shop\nfunc F(n int) int {\n\tif n > 1 {\n\t\treturn n * 3\n\t}\n\treturn 2\n}\n', undefined],
  'git.go': [
    'package shop\nfunc F(n string) error {\n\tif n == "" {\n\t\treturn nil\n\t}\n\treturn exec.Command(n).Run()\n}\n',
    'other processes',
  ],
  'price.rs': ['pub fn f(n: u8) -> u8 {\n    if n > 1 {\n        return n * 3;\n    }\n    2\n}\n', 'Go only'],
};

test('each target says whether the built-in generator is likely to reach it', () => {
  const files = Object.entries(SAMPLES).map(([name, [text]]) => [`src/${name}`, text]);
  const repo = Sandbox.repository({
    ...Object.fromEntries(files),
    'src/client.js': "import { PrismaClient } from '@prisma/client';\nexport default new PrismaClient();\n",
    'lcov.info': files.map(([file]) => `SF:${file}\nDA:2,1\nDA:3,1\nDA:4,0\nend_of_record\n`).join(''),
  });
  const named = files.map(([file]) => `${file}:${file.endsWith('.go') ? 'F' : 'f'}`);
  const { targets } = repo.json(['targets', ...named]);
  const expected = Object.entries(SAMPLES).map(([name, [, reason]]) => [
    `src/${name}`,
    reason ? { likely: false, reason: expect.stringContaining(reason) } : { likely: true },
  ]);
  expect(Object.fromEntries(targets.map(({ file, builtin }) => [file, builtin]))).toEqual(Object.fromEntries(expected));
  expect(repo.heal(['targets', 'src/disk.js']).stdout).toContain('unlikely, since it reaches the file system');
});

test('a setting is no obstacle where the suite runs a part of the function, or its file has tests', () => {
  const names = ['disk.js', 'view.py', 'model.py', 'hook.py'];
  const unrun = (name) => `SF:src/${name}\nDA:2,1\nDA:3,0\nDA:4,0\nend_of_record\n`;
  const repo = Sandbox.repository({
    ...Object.fromEntries(names.map((name) => [`src/${name}`, SAMPLES[name][0]])),
    'test/other.test.js': "test('runs', () => {});\n",
    'tests/test_view.py': 'def test_runs():\n    pass\n',
    'tests/test_hook.py': 'def test_runs():\n    pass\n',
    'lcov.info': unrun('disk.js').replace('DA:3,0', 'DA:3,1') + names.slice(1).map(unrun).join(''),
  });
  const { targets } = repo.json(['targets', ...names.map((name) => `src/${name}:f`)]);
  expect(Object.fromEntries(targets.map(({ file, builtin }) => [file, builtin.reason]))).toEqual({
    'src/disk.js': undefined,
    'src/view.py': undefined,
    'src/model.py': 'it needs a database',
    'src/hook.py': 'it reaches the network',
  });
});
