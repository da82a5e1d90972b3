import { expect, test } from 'vitest';
import { codeBlock, inlineCode, prose, table } from '../../src/system/markdown.ts';

test('text cannot close the code around it', () => {
  expect(codeBlock('a\n```\nb')).toBe('````\na\n```\nb\n````');
  expect(inlineCode('`a`\nb')).toBe('`` `a` b ``');
});

test('prose keeps its code, and starts no link, tag or mention', () => {
  expect(prose('`a < b` [x](y) <i> @dev ` z')).toBe('`a < b` \\[x\\](y) \\<i\\> @<!-- -->dev \\` z');
});

test('a bar stays in its cell', () => {
  expect(table([['a'], ['b || c']])).toBe('| a |\n| --- |\n| b \\|\\| c |');
});
