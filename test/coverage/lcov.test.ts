import { promisify } from 'node:util';
import fc from 'fast-check';
import lcovParse from 'lcov-parse';
import { describe, expect, it } from 'vitest';
import { formatLcov } from '../../src/coverage/format-lcov.ts';
import { mergeCoverage } from '../../src/coverage/merge.ts';
import { lcovRecord, readIn } from '../support/reports.ts';
import { Sandbox } from '../support/sandbox.ts';

const FILES = ['a.js', 'lib/b.js', 'lib/é c.js'];
const count = fc.oneof(fc.constant(0), fc.nat(2 ** 31 - 1));
const record = fc.record({
  file: fc.constantFrom(...FILES),
  lines: fc.array(fc.tuple(fc.integer({ min: 1, max: 300 }), count), { maxLength: 20 }),
  branches: fc.array(fc.tuple(fc.integer({ min: 1, max: 9 }), fc.nat(2), fc.nat(2), fc.oneof(count, fc.constant('-')))),
});
const records = fc.array(record, { minLength: 1, maxLength: 5 });
const textOf = (list) =>
  list
    .map(({ file, lines, branches }) =>
      lcovRecord(file, 'FN:1,f', ...lines.map((line) => `DA:${line}`), ...branches.map((one) => `BRDA:${one}`), 'LF:1'),
    )
    .join('');

function holds(arbitrary, check) {
  const sandbox = new Sandbox();
  const read = async (reports) => readIn(reports, FILES, sandbox);
  return fc.assert(
    fc.asyncProperty(arbitrary, (value) => check(value, read)),
    { seed: 1, numRuns: 60 },
  );
}

/** The merge rule, worked out on what the other parser read. */
function expectedFrom(parsed, file) {
  const own = parsed.filter((one) => one.file === file);
  const lines = own.flatMap((one) => one.lines.details);
  const branches = own.flatMap((one) => one.branches.details);
  const numbers = (items) => [...new Set(items.map(({ line }) => line))].sort((a, b) => a - b);
  const hitLines = numbers(lines.filter(({ hit }) => hit > 0));
  const distinct = (items) => new Set(items.map(({ block, branch }) => `${block},${branch}`)).size;
  return {
    hitLines,
    missedLines: numbers(lines).filter((line) => !hitLines.includes(line)),
    branches: numbers(branches).map((line) => {
      const here = branches.filter((one) => one.line === line);
      return { line, found: distinct(here), hit: distinct(here.filter(({ taken }) => taken > 0)) };
    }),
  };
}

describe('any report', () => {
  it('reads as lcov-parse reads it', () =>
    holds(records, async (list, read) => {
      const parsed = await promisify(lcovParse.source)(textOf(list));
      const expected = Object.fromEntries(list.map(({ file }) => [file, expectedFrom(parsed, file)]));
      expect((await read({ 'lcov.info': textOf(list) })).files).toEqual(expected);
    }));

  it('gives the same in shards, in any order and twice over', () =>
    holds(fc.tuple(records, records), async ([first, second], read) => {
      const whole = await read({ 'lcov.info': textOf([...first, ...second]) });
      const shards = await read({ one: textOf(second.toReversed()), two: textOf([...first, ...first]) });
      expect(shards.files).toEqual(whole.files);
    }));

  it('gives the same with other line ends and encodings', () =>
    holds(fc.tuple(records, fc.constantFrom('\r\n', '\r', ' \n\n'), fc.nat(4)), async ([list, end, form], read) => {
      const text = textOf(list).replaceAll('\n', end);
      const little = Buffer.from(`\ufeff${text}`, 'utf16le');
      const saved = [text.trimEnd(), `\ufeff${text}`, little, Buffer.from(little).swap16(), little.subarray(2)][form];
      expect((await read({ saved })).files).toEqual((await read({ clean: textOf(list) })).files);
    }));

  it('is refused whole when it is cut inside a record', () =>
    holds(fc.tuple(records, record, fc.nat()), async ([list, last, at], read) => {
      const tail = textOf([last]).trimEnd();
      const { files, error } = await read({ cut: textOf(list) + tail.slice(0, 1 + (at % (tail.length - 1))) });
      expect(error).toMatch(/cut off/);
      expect(files).toEqual({});
    }));

  it('survives being written and read again, and a merge with itself', () =>
    holds(records, async (list, read) => {
      const { files } = await read({ first: textOf(list) });
      expect((await read({ again: formatLcov(new Map(Object.entries(files))) })).files).toEqual(files);
      for (const one of Object.values(files)) expect(mergeCoverage([one, one])).toEqual(one);
    }));
});

it('reads the dialects of counts, checksums and branch names', async () => {
  const lines = ['DA:0,1', 'DA:1,1,Zm9v', 'DA:2,-1', 'DA:3,1e+21', 'DA: 4, 0', 'DA:5,18446744073709551615', 'FN:1,9,f'];
  const branches = [
    'BRDA:1,e0,0,-',
    'BRDA:1,0,0,2',
    'BRDA:3,0,jump to line 4,0',
    'BRDA:3,0,f(a, b),1',
    'MCDC:1,2,t,1,0,a',
  ];
  const { files } = await readIn({ report: lcovRecord('a.js', ...lines, ...branches) }, FILES);
  expect(files['a.js']).toEqual({
    hitLines: [1, 3, 5],
    missedLines: [2, 4],
    branches: [
      { line: 1, found: 1, hit: 1 },
      { line: 3, found: 2, hit: 1 },
    ],
  });
});

it('reads a report too large to hold as lists, whose lines straddle every piece', async () => {
  const lines = Array.from({ length: 180_000 }, (_, at) => `DA:${at + 1},${at % 3}\r`).join('\n');
  const { files } = await readIn({ report: FILES.map((file) => lcovRecord(file, lines)).join('') }, FILES);
  const sizes = FILES.map((file) => [files[file].hitLines.length, files[file].missedLines.at(-1)]);
  expect(sizes).toEqual(FILES.map(() => [120_000, 179_998]));
});
