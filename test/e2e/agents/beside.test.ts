import { expect, test } from 'vitest';
import { changesIn, drainWith, expecting, fates, testFile } from '../../support/drain.ts';
import { manifest, projectWith } from '../../support/runners.ts';

const FILE = 'test/web/cart.spec.js';
const spec = (body) =>
  `import { expect, test } from '@playwright/test';\nimport { total } from '../../src/cart.js';\n\n${body}\n`;

function webShop(files = {}) {
  return projectWith(
    {
      'package.json': manifest('node --test', { type: 'module' }),
      'playwright.config.js': "export default { testDir: './test/web' };\n",
      'src/cart.js': 'export function total(count) {\n  return count * 3;\n}\n',
      'test/name.test.js': testFile(
        [expecting('is named', 'total.name', "'total'")],
        "import { total } from '../src/cart.js';",
      ),
      ...files,
    },
    ['@playwright/test'],
  );
}

test("an e2e test that the package's own runner would collect and fail on does not land", () => {
  const repo = webShop();
  const answer = { files: { [FILE]: spec("test('triples', () => {\n  expect(total(4)).toBe(12);\n});") } };
  const flags = ['src/cart.js:total', '--tier', 'e2e'];
  const { target, calls } = drainWith(repo, [answer], { flags, exit: 1 });
  expect(calls[0].brief).toMatchObject({ tier: 'e2e', runner: 'playwright', test_file: FILE });
  expect(fates(target)).toEqual({ triples: 'breaks_suite' });
  expect(target.tests[0].detail).toContain('must be told to leave out the e2e folder');
  expect(changesIn(repo)).not.toContain(FILE);
});
