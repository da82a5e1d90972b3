import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { joinLcovText, readLcovText } from '../../src/coverage/lcov-records.ts';
import { temporaryFolder } from '../support/sandbox.ts';

const A = 'SF:a.c\nFN:1,is_end_of_record\nFNDA:3,is_end_of_record\nDA:1,3\nend_of_record\n';
const B = 'SF:bü.c\nDA:2,0\nend_of_record\n';
const CLEAN = `TN:night\n${A}TN:night\n${B}`;

function reread(content) {
  const file = path.join(temporaryFolder(), 'lcov.info');
  fs.writeFileSync(file, content);
  const text = readLcovText(file);
  return [text.records.map((record) => record.path), joinLcovText(text).toString().replaceAll('\r', '')];
}

test.each([
  ['as it is', CLEAN],
  ['with one test name for all', `TN:night\n${A}${B}`],
  ['with CRLF and a mark', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', Buffer.from(`\uFEFF${CLEAN}`, 'utf16le')],
  ['run together', `TN:night\n${A.trimEnd()}${B.trimEnd()}`],
  ['cut off in a third record', `${CLEAN}TN:\nSF:c.c\nDA:1,1\nen`],
])('a report %s gives its whole records', (_, content) => {
  expect(reread(content)).toEqual([['a.c', 'bü.c'], CLEAN]);
});

test('text between the records is kept', () => {
  expect(reread(`# merged by hand\n${CLEAN}# end\n`)[1]).toBe(`# merged by hand\n# end\n${CLEAN}`);
});

test.each(['', 'TN:\n', 'TN:\nSF:a.c\nDA:1'])('%j is a report with no record', (content) => {
  expect(reread(content)).toEqual([[], '']);
});

test.each([
  'name = My module\n',
  'todo',
  'States\nTN: Tennessee\n',
  'Write end_of_record last.\n',
  '<coverage line-rate="1"/>',
  `<<<<<<< HEAD\n${CLEAN}`,
])('%j is refused', (content) => {
  expect(() => reread(content)).toThrow(/no LCOV report|line 1/);
});
