import { expect, test } from 'vitest';
import { changesIn, drainWith, expecting, fates, inRun, shop, testFile } from '../support/drain.ts';
import { expectToFitSchema } from '../support/schemas.ts';

const FILE = 'test/slug.test.js';
const DASHES = expecting('joins words with dashes', "slug('a b')", "'a-b'");
const answer = (tests, from = '../src/slug.js') => ({
  files: { [FILE]: testFile(tests, `import { slug } from '${from}';`) },
});

test('tests for a stub land red after a repair, and pass once it is written', () => {
  const repo = shop({
    'src/slug.js':
      "/** Dashes for spaces. */\nexport function slug(text) {\n  throw new Error('not implemented');\n}\n",
  });
  const tests = [DASHES, "test('refuses', () => {\n  assert.throws(() => slug(1), /implemented/);\n});"];
  const { document, target, calls } = drainWith(repo, [answer(tests, './slug.js'), answer(tests)], {
    flags: ['--tdd'],
  });
  expect(document.targets.map((each) => each.target)).toEqual(['src/slug.js:slug']);
  expect(calls[0].prompt).toContain('Dashes for spaces.');
  expect(fates(target)).toEqual({ 'joins words with dashes': 'red', refuses: 'already_passes' });
  expect(repo.read(FILE)).toContain("// Red: written before slug, and fails until that is implemented.\ntest('joins");
  const packet = JSON.parse(repo.read(inRun(document, document.packet)));
  expectToFitSchema(['packet'], packet);
  expect(packet.symbols).toMatchObject([{ signature: 'function slug(text)', tests: [{ file: FILE, line: 6 }] }]);
  expect(repo.run('node', ['--test', FILE]).status).toBe(1);
  repo.write({ 'src/slug.js': "export const slug = (text) => text.replaceAll(' ', '-');\n" });
  expect(repo.run('node', ['--test', FILE]).status).toBe(0);
});

test('a plan gets tests for a file that does not exist, and no placeholder lands', () => {
  const plan = [{ file: 'src/slug.js', symbol: 'slug', signature: 'slug(text)', contract: 'Spaces become dashes.' }];
  const repo = shop({ 'plan.json': JSON.stringify(plan) });
  const { document, target, calls } = drainWith(repo, [answer([DASHES])], { flags: ['--plan', 'plan.json'] });
  expect(calls[0].prompt).toContain('Spaces become dashes.');
  expect(fates(target)).toEqual({ 'joins words with dashes': 'red' });
  expect(changesIn(repo)).toBe(`?? ${FILE}`);
  expect(document.notes).toContain(`${FILE} does not load until the planned code exists.`);
});
