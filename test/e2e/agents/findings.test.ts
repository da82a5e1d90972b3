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
import { Sandbox } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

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

test("a suite's marker stays while one of its tests fails", () => {
  const imports = "import { describe } from 'node:test';\nimport { postage } from '../src/shipping.js';";
  const repo = shop({
    [OLD_FILE]: testFile([INLAND, `describe.skip('far', () => {\n${ABROAD}\n${WRONG}\n});`], imports),
  });
  const { target } = drainWith(repo, [{}], { flags: [OLD_FILE], exit: 1 });
  expect(fates(target)).toEqual({ 'abroad goes by weight': 'shared_marker', 'islands cost seven': 'still_fails' });
  expect(changesIn(repo)).toBe('');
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

test('with a place to spare, a queued skip is tried unnamed', (context) => {
  needs(context, 'python3', '-c', 'import pytest, coverage');
  const running = 'import pytest\nfrom words import shout\n\n\ndef test_shout():\n    assert shout("a") == "A"\n';
  const repo = Sandbox.repository({
    'pytest.ini': '[pytest]\npythonpath = .\n',
    'words.py': 'def shout(text):\n    return text.upper()\n',
    'tests/test_words.py': running.replace('def test', '@pytest.mark.skip(reason="later")\ndef test'),
  });
  const { targets } = drainWith(repo, [{}]).document;
  expect(fates(targets.at(-1))).toEqual({ test_shout: 're_enabled' });
  expect(repo.read('tests/test_words.py')).toBe(running);
});
