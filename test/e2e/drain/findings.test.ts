import { expect, test } from 'vitest';
import {
  ABROAD,
  INLAND,
  ISLANDS,
  NEW_FILE,
  OLD_FILE,
  SHIPPING,
  WRONG,
  changesIn,
  drainWith,
  fates,
  inRun,
  shop,
  testFile,
  writing,
} from '../../support/drain.ts';

const skipped = (text) => text.replace('test(', 'test.skip(');

test('a skip that passes comes back, and each of the others says why not', () => {
  const stays = [
    skipped(WRONG),
    ISLANDS.replace(', () =>', ", { skip: process.platform !== 'aix' }, () =>"),
    "test.skip('is empty', () => {});",
    "test.todo('is not written');",
    `test.skip('passes once', async () => {
  const fs = await import('node:fs');
  assert.equal(fs.existsSync('seen'), false);
  fs.writeFileSync('seen', '');
});`,
  ];
  const repo = shop({ [OLD_FILE]: testFile([INLAND, skipped(ABROAD), ...stays]) });
  const id = `skip_ratio:${OLD_FILE}:*`;
  const { target, calls, document } = drainWith(repo, [{}], { flags: [id, '--commit'] });
  expect(fates(target)).toEqual({
    'abroad goes by weight': 're_enabled',
    'islands cost seven': 'still_fails',
    'islands go by weight': 'conditional',
    'is empty': 'no_assertion',
    'is not written': 'no_body',
    'passes once': 'flaky',
  });
  expect(calls).toEqual([]);
  expect(repo.read(OLD_FILE)).toBe(testFile([INLAND, ABROAD, ...stays]));
  expect(repo.git('log', '-1', '--format=%B')).toMatch(/^Re-enable tests in [^]*Refs: F#skip_ratio:/);
  expect(changesIn(repo)).toBe('');
  expect(document.coverage.after.lines_hit).toBe(document.coverage.before.lines_hit + 1);
});

test('drift adds tests for what changed, and shows a lagging test that fails to a person', () => {
  const repo = shop();
  for (const price of [5, 6, 7, 8, 3])
    repo.commit({ 'src/shipping.js': SHIPPING.replace('return 4', `return ${price}`) });
  const flags = ['change_coupling.drift:src/shipping.js:*'];
  const { document, target, calls } = drainWith(repo, [writing([ISLANDS])], { flags, exit: 1 });
  const change = '-  return 4;\n+  return 3;';
  expect(calls[0].brief.drift).toMatchObject({ tests: [OLD_FILE], diff: expect.stringContaining(change) });
  expect(calls[0].prompt).toContain(change);
  expect(target.outcome).toBe('landed');
  expect(changesIn(repo)).toBe(`?? ${NEW_FILE}`);
  expect(document.needs_human).toMatchObject([{ file: OLD_FILE, before: '4', after: '3' }]);
  expect(repo.read(inRun(document, 'report.md'))).toContain(change);
});
