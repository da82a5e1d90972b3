import { expect, test } from 'vitest';
import { generateIn } from '../../support/builtin.ts';
import { Sandbox } from '../../support/sandbox.ts';

test.each([
  [['@types/chai'], 'chai'],
  [['@types/chai', '@types/node'], 'node:assert/strict'],
])('the first test of a TypeScript project with mocha and %j asserts with %s', async (types, module) => {
  const devDependencies = Object.fromEntries(['mocha', 'chai', 'tsx', ...types].map((name) => [name, '*']));
  const sandbox = Sandbox.repository({
    'package.json': JSON.stringify({ scripts: { test: 'mocha' }, devDependencies }),
    'half.ts': 'export function half(whole: number): number {\n  return whole / 2;\n}\n',
  });
  const { text } = await generateIn(sandbox, 'half.ts');
  expect([...text.matchAll(/from '([^.].*)'/g)].map(([, name]) => name)).toEqual([module]);
});
