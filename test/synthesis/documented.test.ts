import { expect, test } from 'vitest';
import { shop } from '../support/drain.ts';

const FILE = 'test/slug.test.js';

test('with no agent, doc examples become the red tests', () => {
  const stub = (name) => `export function ${name}(text) {\n  throw new Error('not implemented');\n}\n`;
  const repo = shop({
    'src/slug.js': `/**\n * @example\n * slug('a b'); // => 'a-b'\n */\n${stub('slug')}\n${stub('title')}`,
  });
  const { targets } = repo.json(['tests', '--tdd', '--yes']);
  expect(targets).toMatchObject([{ tests: [{ reason: 'red', landed: true }] }, { reason: 'cannot_test' }]);
  expect(repo.run('node', ['--test', FILE]).status).toBe(1);
  repo.write({ 'src/slug.js': "export const slug = (text) => text.replaceAll(' ', '-');\n" });
  expect(repo.run('node', ['--test', FILE]).status).toBe(0);
});
