import { expect, test } from 'vitest';
import { changesIn, drainWith, fates } from '../../support/drain.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

test('a planned Python function gets a test file of its own', (context) => {
  needs(context, 'python3', '-c', 'import pytest, coverage');
  const repo = Sandbox.repository({
    'pytest.ini': '[pytest]\npythonpath = .\n',
    'words.py': 'def shout(text):\n    return text.upper()\n',
    'tests/test_words.py': 'from words import shout\n\n\ndef test_shout():\n    assert shout("a") == "A"\n',
    'plan.json': JSON.stringify([{ file: 'words.py', symbol: 'slug', signature: 'slug(text)', contract: 'Dashes.' }]),
  });
  const files = {
    'tests/test_words_slug.py': 'from words import slug\n\n\ndef test_dashes():\n    assert slug("a b") == "a-b"\n',
  };
  const { target, calls } = drainWith(repo, [{ files }], { flags: ['--plan', 'plan.json'] });
  expect(calls[0].brief.test_file).toBe('tests/test_words_slug.py');
  expect(fates(target)).toEqual({ test_dashes: 'red' });
  expect(changesIn(repo)).toBe('?? tests/test_words_slug.py');
});
