import fc from 'fast-check';
import { expect, test } from 'vitest';
import { beyond, bytesOf, combined, editOf } from '../../src/drain/proposals/edits.ts';
import { carryChange, formatOnlyNewText, movedLine } from '../../src/drain/proposals/lines.ts';
import { patchOf } from '../../src/drain/proposals/patch.ts';
import { Sandbox, temporaryFolder } from '../support/sandbox.ts';

const SEEDED = { seed: 7, numRuns: 200 };
const edit = (before, after) => editOf('a.js', before && Buffer.from(before), after && Buffer.from(after), false);

/** Ten old lines, with a line of this kind put in at each of the places. */
function grown(kind, places) {
  return Array.from(
    { length: 11 },
    (_, at) => `${places.includes(at) ? `${kind} ${at}\n` : ''}${at < 10 ? `old ${at}\n` : ''}`,
  ).join('');
}

test('two sets of additions to one file both survive, whatever their places', () => {
  const places = fc.uniqueArray(fc.nat(10));
  const without = (text, kind) => text.replace(new RegExp(`^${kind} .*\n`, 'gm'), '');
  const holds = (ours, theirs) => {
    const merged = carryChange(grown('', []), grown('ours', ours), grown('theirs', theirs));
    expect([without(merged, 'theirs'), without(merged, 'ours')]).toEqual([
      grown('ours', ours),
      grown('theirs', theirs),
    ]);
  };
  fc.assert(fc.property(places, places, holds), SEEDED);
});

test('two changes to the same line clash', () => {
  expect(carryChange('import a\nx\n', 'import a, b\nx\n', 'import a, c\nx\n')).toBeUndefined();
});

test('any bytes come through an edit and its journal unharmed', () => {
  const holds = (bytes) => {
    const saved = JSON.parse(JSON.stringify(editOf('a.bin', undefined, Buffer.from(bytes), false)));
    expect(bytesOf(saved, 'after')).toEqual(Buffer.from(bytes));
  };
  fc.assert(fc.property(fc.uint8Array(), holds), SEEDED);
});

test('edits add up, and can be taken apart again', () => {
  const [first, second] = [edit(undefined, 'one\n'), edit('one\n', 'one\ntwo\n')];
  expect(combined([first, second])).toEqual([edit(undefined, 'one\ntwo\n')]);
  expect(beyond([first], combined([first, second]))).toEqual([second]);
  expect(combined([first, edit('one\n', undefined)])).toEqual([]);
});

test('a formatter changes new lines only', () => {
  expect(formatOnlyNewText('a( 1 )\n\n', 'a( 1 )\n\nb( 2 )\n', 'a(1)\n\nb(2)\n')).toBe('a( 1 )\n\nb(2)\n');
});

test('new lines are formatted also where they touch unformatted old ones', () => {
  expect(formatOnlyNewText('a( 1 )\n', 'a( 1 )\nb( 2 )\n', 'a(1)\nb(2)\n')).toBe('a( 1 )\nb(2)\n');
});

test('a line is followed through an edit, unless it went', () => {
  expect([1, 2, 3].map((line) => movedLine('a\nb\nc\n', 'x\ny\na\nc\n', line))).toEqual([3, undefined, 4]);
});

test('git applies a patch with new, odd, binary and CRLF files', async () => {
  const repo = Sandbox.repository({ 'old.js': 'a\r\n' });
  const files = { 'old.js': 'a\r\nb', 'test/new "one".js': 'c\n', 'test/data.bin': '\0\x01' };
  const edits = Object.entries(files).map(([name, text]) =>
    editOf(name, repo.exists(name) ? Buffer.from(repo.read(name)) : undefined, Buffer.from(text), false),
  );
  expect(repo.run('git', ['apply'], { input: await patchOf(edits, temporaryFolder()) }).status).toBe(0);
  expect(Object.keys(files).map((name) => repo.read(name))).toEqual(Object.values(files));
});
