import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readIn } from '../support/reports.ts';
import { Sandbox } from '../support/sandbox.ts';

const each = (lines, write) => lines.map(([line, hits]) => write(line, hits)).join('\n');
const where = (lines, ran) => lines.filter(([, hits]) => hits > 0 === ran).map(([line]) => line);
const byIndex = (lines, write) => Object.fromEntries(lines.map((line, at) => [at, write(...line)]));

/** Each writes a report on lib/a.go from `[line, hits]` pairs. */
const WRITERS = {
  Cobertura: (lines) =>
    `<?xml version="1.0"?>\n<coverage line-rate="1"><sources><source>lib</source></sources><packages><package><classes>
     <class filename="a.go"><methods><method><lines><line number="999" hits="1"/></lines></method></methods><lines>
     ${each(lines, (line, hits) => `<line number="${line}" hits="${hits}"/>`)}</lines></class></classes></package></packages></coverage>`,
  JaCoCo: (lines) =>
    `<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd"><report name="x"><package name="lib"><sourcefile name="a.go">
     ${each(lines, (line, hits) => `<line nr="${line}" mi="1" ci="${hits}"/>`)}</sourcefile></package></report>`,
  'coverage.py JSON': (lines) =>
    JSON.stringify({
      files: { 'lib/a.go': { executed_lines: where(lines, true), missing_lines: where(lines, false) } },
    }),
  'Istanbul JSON': (lines) =>
    JSON.stringify({
      'lib/a.go': {
        statementMap: byIndex(lines, (line) => ({ start: { line }, end: { line: line + 4 } })),
        s: byIndex(lines, (_, hits) => hits),
      },
    }),
  'Go profile': (lines) => `mode: count\n${each(lines, (line, hits) => `lib/a.go:${line}.2,${line}.9 1 ${hits}`)}\n`,
};

const someLines = fc.uniqueArray(fc.tuple(fc.integer({ min: 1, max: 500 }), fc.nat(2)), {
  minLength: 1,
  selector: ([line]) => line,
});

describe.each(Object.entries(WRITERS))('%s', (name, write) => {
  it('gives back the lines that were written, however the file was saved', async () => {
    const sandbox = new Sandbox();
    const savings = [
      String,
      (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
      (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    ];
    const property = fc.asyncProperty(someLines, fc.constantFrom(...savings), async (lines, save) => {
      const { files } = await readIn({ report: save(write(lines)) }, ['lib/a.go'], sandbox);
      const sorted = lines.toSorted(([a], [b]) => a - b);
      expect(files).toEqual({
        'lib/a.go': { hitLines: where(sorted, true), missedLines: where(sorted, false), branches: [] },
      });
    });
    await fc.assert(property, { seed: 2, numRuns: 30 });
  });

  it.each(['x', '', NaN, null])('is refused whole when a line or count is `%s`', async (value) => {
    const damaged =
      name === 'coverage.py JSON'
        ? [[value, 1]]
        : [
            [value, 1],
            [2, value],
          ];
    for (const line of damaged) {
      const { files, error } = await readIn({ report: write([[1, 1], line]) }, ['lib/a.go']);
      expect([files, error]).toEqual([{}, expect.stringMatching(/damaged|no whole number/)]);
    }
  });

  it('is refused whole when its end is lost', async () => {
    const lines = [1, 2, 3].map((line) => [line, 1]);
    const { files, error } = await readIn({ report: write(lines).slice(0, -4) }, ['lib/a.go']);
    expect([name, files, error]).toEqual([name, {}, expect.stringMatching(/cut off/)]);
  });
});

it.each([
  ['a statement has no count', { statementMap: { 0: { start: { line: 1 } } }, s: {} }],
  ['a count has no statement', { statementMap: {}, s: { 0: 1 } }],
  ['a branch has a word for a count', { statementMap: {}, s: {}, branchMap: { 0: { loc: {} } }, b: { 0: ['1'] } }],
])('refuses Istanbul JSON in which %s', async (_, file) => {
  const { files, error } = await readIn({ report: JSON.stringify({ 'a.js': file }) }, ['a.js']);
  expect([files, error]).toEqual([{}, expect.stringContaining(' 0 of a.js')]);
});

it('counts every line of a Go block, and a line that any block ran', async () => {
  const report = 'mode: set\nexample.com/m/a.go:1.1,3.2 1 1\nmode: set\nexample.com/m/a.go:3.2,5.1 2 0\n';
  const { files } = await readIn({ report }, { 'go.mod': 'module example.com/m\n', 'a.go': '' });
  expect(files['a.go']).toMatchObject({ hitLines: [1, 2, 3], missedLines: [4, 5] });
});

it('does not count the branches of one run twice when two formats tell of it', async () => {
  const xml = WRITERS.Cobertura([[1, 1]]).replace('number="1"', 'number="1" condition-coverage="50% (1/2)"');
  const lcov = 'SF:lib/a.go\nDA:1,1\nBRDA:1,0,0,1\nBRDA:1,0,1,0\nend_of_record\n';
  const { files } = await readIn({ xml, lcov }, ['lib/a.go']);
  expect(files['lib/a.go'].branches).toEqual([{ line: 1, found: 2, hit: 1 }]);
});

it.each([
  ['<!DOCTYPE html><html></html>', /an HTML page/],
  ['<coverage generated="1"><project></project></coverage>', /a Clover report/],
  ['version https://git-lfs.github.com/spec/v1', /git lfs pull/],
  ['{"total": {"lines": {}}}', /a summary with no lines/],
  ['All files | 80%', /starts with "All files \| 80%"/],
  ['SF:a.js\n<<<<<<< HEAD\nDA:1,1\nend_of_record\n', /damaged at line 2/],
  [`<coverage line-rate="1">${'<a>'.repeat(200)}`, /nested more than 100 deep/],
  ['mode: set\na.js:1.1,999999999.1 1 1\n', /past line 2 million/],
])('names the cause when a file is no usable report: case %#', async (report, cause) => {
  expect((await readIn({ report }, ['a.js'])).error).toMatch(cause);
});

it('uses the readable reports beside one that is not, and an empty one measures nothing', async () => {
  const { files, reports } = await readIn({ bad: 'SF:b.js\n', empty: '', good: 'SF:a.js\nDA:1,0\nend_of_record' }, [
    'a.js',
    'b.js',
  ]);
  expect(Object.keys(files)).toEqual(['a.js']);
  expect(reports.map(({ error }) => error !== undefined)).toEqual([true, false, false]);
});
