import { expect, test } from 'vitest';
import { generateIn } from '../support/builtin.ts';
import { manifest } from '../support/runners.ts';
import { Sandbox } from '../support/sandbox.ts';

test("a sample from a sibling package does not lead the import through that package's index", async () => {
  const repo = Sandbox.repository({
    'core/package.json': manifest('node --test', { type: 'module' }),
    'core/sign.js': 'export function sign(n) {\n  return n < 0 ? -1 : 1;\n}\n',
    'web/package.json': manifest('node --test', { type: 'module' }),
    'web/index.js': "export * from '../core/sign.js';\n",
    'web/index.test.js': [
      "import assert from 'node:assert/strict';",
      "import { test } from 'node:test';",
      "import { sign } from './index.js';",
      "test('positive', () => assert.equal(sign(2), 1));\n",
    ].join('\n'),
  });
  const { text } = await generateIn(repo, 'core/sign.js', { sample: 'web/index.test.js' });
  expect(text).toContain("import { sign } from './sign.js';");
});
