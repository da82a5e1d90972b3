// A node:test package that is half covered, for `heal coverage`.
import { manifest } from './runners.ts';

const PRICE = `export function gold(price) {
  return price - price / 5;
}
export const silver = (price) => {
  return price - price / 10;
};
`;
export const testOf = (name, total) =>
  `import assert from 'node:assert';\nimport test from 'node:test';\nimport { ${name} } from '../src/price.js';\ntest('${name} is cheaper', () => assert.equal(${name}(100), ${total}));\n`;

export function shop(folder = '', extra = {}) {
  return {
    [`${folder}package.json`]: manifest('node --test', { type: 'module', c8: { exclude: ['src/legacy'] } }),
    [`${folder}src/price.js`]: PRICE,
    [`${folder}test/gold.test.js`]: testOf('gold', 80),
    ...extra,
  };
}

export const coverageIn = (repo) =>
  Object.fromEntries(
    repo
      .json(['metrics'])
      .files.flatMap(({ path, coverage }) =>
        coverage ? [[path, `${coverage.lines_hit}/${coverage.lines_found}`]] : [],
      ),
  );
