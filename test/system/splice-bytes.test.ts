import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/system/files.ts';
import { spliceBytes, spliceText } from '../../src/system/splice-bytes.ts';

const raw = (text) => Buffer.from(text, 'latin1');
const BOM = '\xef\xbb\xbf';

test('lines that are added anywhere leave every old byte, however the file was saved', () => {
  const line = fc.constantFrom('a();', '', '  ', '// Gr\xf6\xdfe', 'b("\xc3\xa9"); ', '}');
  const lines = fc.array(fc.tuple(line, fc.constantFrom('\n', '\r\n')), { minLength: 1 });
  const property = fc.property(lines, fc.boolean(), fc.boolean(), fc.nat(), (old, hasMark, isOpen, place) => {
    const saved = `${hasMark ? BOM : ''}${old.flat().join('')}end();${isOpen ? '' : '\n'}`;
    const read = decodeText(raw(saved), 'a.js').trimEnd().split(/\r?\n/);
    const at = place % (read.length + 1);
    const text = `${read.toSpliced(at, 0, 'added("é");').join('\n')}\n`;
    for (const bytes of [spliceText('a.js', raw(saved), text), spliceBytes('a.js', raw(saved), Buffer.from(text))]) {
      const added = isOpen && at === read.length ? /\r?\nadded\("\xc3\xa9"\);\r?\n/ : /added\("\xc3\xa9"\);\r?\n/;
      expect(bytes.toString('latin1').split(added).join('')).toBe(saved);
      expect(bytes.toString().split('\n')[at]).toContain('added("é");');
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ['new lines end as most old ones do', 'a\r\nb\nc\r\n', 'a\nb\nc\nd\n', 'a\r\nb\nc\r\nd\r\n'],
  [
    'a line that grows keeps the rest',
    '{ a } // \xf6 \xdf\r\nb\nc\n',
    '{ a, x } // \uFFFD \uFFFD\nb\nc\n',
    '{ a, x } // \xf6 \xdf\r\nb\nc\n',
  ],
  ['blank lines come back', 'a\n\n\nb\n\n', 'a\nb\nc\n', 'a\n\n\nb\n\nc\n'],
  ['a real change stays, for the fence to see', 'a(1)\nb\n', 'a(2)\n', 'a(2)\n'],
])('%s', (_, before, text, after) => {
  expect(spliceText('a.js', raw(before), text).toString('latin1')).toBe(after);
});

test.each([
  ['# -*- coding: latin-1 -*-\n', '\xe9\x80', 'é\x80', '\xe9\\u20ac\\U0001f600'],
  ['#!/usr/bin/python\r\n# vim: fileencoding=ISO_8859_15\n', '\xa4', '€', '\xe9\xa4\\U0001f600'],
  ['# coding: shift_jis\n', '\x93\xfa', '日', '\\u00e9\\u20ac\\U0001f600'],
  ['# coding=ascii\n', 'e', 'e', '\\u00e9\\u20ac\\U0001f600'],
  ['import os\n# coding: latin-1\n', '\xc3\xa9', 'é', '\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80'],
])('Python that starts with %j is read and written as Python reads it', (head, bytes, meaning, added) => {
  const before = raw(`${head}a = "${bytes}"\n`);
  const text = decodeText(before, 'a.py');
  expect(text).toBe(`${head}a = "${meaning}"\n`);
  expect(spliceText('a.py', before, `${text}b = "é€😀"\n`)).toEqual(Buffer.concat([before, raw(`b = "${added}"\n`)]));
});
