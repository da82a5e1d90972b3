import { expect, it } from 'vitest';
import { expecting, shop, testFile } from '../support/drain.ts';

const charge = (name, limit) => `export function ${name}(total) {\n  return total > ${limit} ? 0 : 5;\n}\n`;
const charges = (limit) =>
  Object.fromEntries(['fee', 'tip', 'toll'].map((name) => [`src/${name}.js`, charge(name, limit)]));
const testsOf = (name, ...tests) => ({
  [`test/${name}.test.js`]: testFile(tests, `import { ${name} } from '../src/${name}.js';`),
});

it('weighs the changed functions by the stars of their tests, against a recorded run', () => {
  const repo = shop({ ...charges(100), ...testsOf('fee', expecting('is free when large', 'fee(200)', 0)) });
  repo.json(['coverage']);
  repo.commit({ ...charges(150), ...testsOf('tip', "test('tips', () => assert.doesNotThrow(() => tip(1)));") });
  repo.json(['coverage', '--per-test']);
  expect(repo.json(['diff', 'HEAD~'])).toMatchObject({
    paths: { total: 3, strong: 1, weak: 1 },
    base_coverage: { run_id: expect.any(String) },
    changed_lines: { covered: 2, uncovered: 1 },
  });
});
