import { PassThrough } from 'node:stream';
import { afterEach, expect, test, vi } from 'vitest';
import { confirm } from '../../src/cli/console.ts';

afterEach(() => vi.restoreAllMocks());

test.each([
  ['\n', true, true],
  ['\n', false, false],
  [' YES\n', false, true],
  ['yesterday\n', true, false],
  ['', true, false],
])('the answer %j, where the default is %s, means %s', async (typed, byDefault, meaning) => {
  const [stdin, stderr] = [new PassThrough(), new PassThrough()];
  vi.spyOn(process, 'stdin', 'get').mockReturnValue(stdin);
  vi.spyOn(process, 'stderr', 'get').mockReturnValue(stderr);
  stdin.end(typed);
  expect(await confirm('Go on?', byDefault)).toBe(meaning);
  expect(String(stderr.read())).toBe(`Go on? ${byDefault ? '[Y/n]' : '[y/N]'} `);
});
