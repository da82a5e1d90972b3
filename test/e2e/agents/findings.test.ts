import { expect, test } from 'vitest';
import { ABROAD, INLAND, OLD_FILE, WRONG, changesIn, drainWith, fates, shop, testFile } from '../../support/drain.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

test("a suite's marker stays while one of its tests fails", () => {
  const imports = "import { describe } from 'node:test';\nimport { postage } from '../src/shipping.js';";
  const repo = shop({
    [OLD_FILE]: testFile([INLAND, `describe.skip('far', () => {\n${ABROAD}\n${WRONG}\n});`], imports),
  });
  const { target } = drainWith(repo, [{}], { flags: [OLD_FILE], exit: 1 });
  expect(fates(target)).toEqual({ 'abroad goes by weight': 'shared_marker', 'islands cost seven': 'still_fails' });
  expect(changesIn(repo)).toBe('');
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
