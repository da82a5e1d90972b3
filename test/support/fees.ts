// A small npm project for the action and the CI recipes.
export const fee = (name) =>
  `export function ${name}(total) {\n  if (total > 100) {\n    return 0;\n  }\n  return 5;\n}\n`;

export const feeTest = (...cases) =>
  `import assert from 'node:assert/strict';\nimport test from 'node:test';\nimport { fee } from '../src/fee.js';\n${cases.map(([total, expected]) => `\ntest('${total} costs ${expected}', () => {\n  assert.equal(fee(${total}), ${expected});\n});\n`).join('')}`;

export const FEES = {
  'package.json': JSON.stringify({ name: 'shop', type: 'module', scripts: { test: 'node --test' } }),
  'package-lock.json': JSON.stringify({ name: 'shop', lockfileVersion: 3, packages: { '': { name: 'shop' } } }),
  'src/fee.js': fee('fee'),
  'src/tip.js': fee('tip'),
  'src/toll.js': fee('toll'),
  'test/fee.test.js': feeTest([100, 5], [101, 0]),
};
