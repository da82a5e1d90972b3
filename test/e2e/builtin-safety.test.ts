import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { ESM, UNRULY } from '../synthesis/samples.ts';
import { generateIn } from '../support/builtin.ts';
import { Sandbox, temporaryFolder } from '../support/sandbox.ts';

test('an endless loop, a memory blow-up and an exit cost one input, and nothing unsteady is pinned', async () => {
  const sandbox = Sandbox.repository({ 'package.json': ESM, 'unruly.js': UNRULY });
  const { text, tests, declined } = await generateIn(sandbox, 'unruly.js');
  expect([...new Set(tests.map(({ target }) => target))]).toEqual(['spin', 'hoard', 'quit', 'stamp']);
  expect(text).not.toMatch(/\(7\)|\.at\b|\.id\b/);
  expect(Object.keys(declined)).toEqual(['isLate', 'grouped', 'nextId']);
  expect(declined.isLate).toContain('depends on time');
  expect(sandbox.run(process.execPath, ['--test']).status).toBe(0);
});

test('functions that reach outside are left to an agent, whether or not reading the code shows it', async () => {
  const precious = path.join(temporaryFolder(), 'precious');
  fs.writeFileSync(precious, '');
  let connections = 0;
  const server = net.createServer((socket) => (connections++, socket.destroy())).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const sandbox = Sandbox.repository({
    'package.json': '{}',
    'disk.js': `const { rmSync } = require('fs');\nfunction remove(file) {\n  rmSync(file);\n}\nmodule.exports = { remove };\n`,
    'jobs.js': `const { remove } = require('./disk');
const load = (name) => require(name);
exports.tidy = function (days) {
  remove(${JSON.stringify(precious)});
  return days + 1;
};
exports.sweep = function (days) {
  load('fs').rmSync(${JSON.stringify(precious)});
  return days + 1;
};
exports.ping = function (count) {
  load('net').connect(${server.address().port}, '127.0.0.1');
  return count + 1;
};
exports.secret = function (count) {
  return count + (process.env.PATH ?? 'none');
};
`,
  });
  const { text, tests, declined } = await generateIn(sandbox, 'jobs.js', {
    symbols: ['tidy', 'sweep', 'ping', 'secret'],
  });
  expect(new Set(tests.map(({ target }) => target))).toEqual(new Set(['secret']));
  expect(text).not.toContain(process.env.PATH);
  expect(declined.tidy).toMatch(/it reaches the file system\. .*--generator claude/);
  for (const symbol of ['sweep', 'ping']) expect(declined[symbol]).toContain('files, processes or the network');
  expect([fs.existsSync(precious), connections]).toEqual([true, 0]);
});

test('a file that exits or fails as it loads is skipped with the reason', async () => {
  const source = `throw new Error('no licence key');\nexport const twice = (n) => n * 2;\n`;
  const { declined } = await generateIn(Sandbox.repository({ 'package.json': ESM, 'a.js': source }), 'a.js');
  expect(declined.twice).toContain('no licence key');
});

test('after three targets of one file are declined, the other files get their turn', () => {
  const unreachable = ['a', 'b', 'c', 'd', 'e'].map(
    (name) => `function ${name}(price) {
  if (price < 0) throw new RangeError('negative price');
  if (price > 100 && price < 500) return price * 0.9;
  if (price >= 500) return price * 0.8;
  return price;
}
`,
  );
  const repo = Sandbox.repository({
    'package.json': ESM,
    'prices.js': `${unreachable.join('')}const rules = [a, b, c, d, e];\nexport const count = rules.length;\n`,
    'twice.js': 'export function twice(count) {\n  return count * 2;\n}\n',
  });
  expect(repo.json(['tests', '--yes', '--top', '1']).targets.map(({ file, outcome }) => [file, outcome])).toEqual([
    ...Array(3).fill(['prices.js', 'skipped']),
    ['twice.js', 'landed'],
  ]);
});
