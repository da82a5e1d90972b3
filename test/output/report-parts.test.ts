import fc from 'fast-check';
import { expect, it } from 'vitest';
import { placeLabels, shortName } from '../../src/output/report/page/charts/labels.ts';
import { layOut, tileByKey } from '../../src/output/report/page/map/layout.ts';
import { placeAt, treeOf } from '../../src/output/report/page/map/tree.ts';
import { COVERAGE, RISK, shadeOf } from '../../src/output/report/page/shading.ts';
import { excerptOf, pageTargets } from '../../src/output/report/targets.ts';
import { Sandbox } from '../support/sandbox.ts';

const SEEDED = { seed: 10, numRuns: 60 };
const BOUNDS = { x: 0, y: 0, width: 400, height: 300 };

const overlap = (a, b) =>
  Math.min(a.x + a.width, b.x + b.width) > Math.max(a.x, b.x) &&
  Math.min(a.y + a.height, b.y + b.height) > Math.max(a.y, b.y);
const clashes = (boxes) => boxes.filter((box, at) => boxes.slice(at + 1).some((other) => overlap(box, other)));
const isOutside = ({ x, y, width, height }) => x < 0 || y < 0 || x + width > 400 || y + height > 300;

function file(path, { lines = 100, commits = 0, hit = 100 } = {}) {
  const coverage = hit === null ? null : { lines_found: 100, lines_hit: hit, branches_found: 0, branches_hit: 0 };
  return { path, lines, commits, coverage };
}

it('places labels inside the chart, clear of each other and of every labelled point', () => {
  const label = fc.record({
    x: fc.nat(120),
    y: fc.nat(80),
    width: fc.integer({ min: 20, max: 180 }),
    height: fc.constant(18),
  });
  const property = fc.property(fc.array(label, { minLength: 1, maxLength: 20 }), (wanted) => {
    const placed = placeLabels(wanted, BOUNDS).filter(Boolean);
    expect(placed.length).toBeGreaterThan(0);
    expect([...clashes(placed), ...placed.filter(isOutside)]).toEqual([]);
    const points = wanted.map(({ x, y }) => ({ x: x - 1, y: y - 1, width: 2, height: 2 }));
    expect(placed.filter((box) => points.some((point) => overlap(box, point)))).toEqual([]);
  });
  fc.assert(property, SEEDED);
});

it('gives files of one name labels that differ', () => {
  const paths = ['a/b/one.ts', 'p/x/src/index.ts', 'p/y/src/index.ts', 'p/x/lib/index.ts', 'index.ts'];
  const names = ['one.ts', 'p/x/src/index.ts', 'y/…/index.ts', 'lib/index.ts', 'index.ts'];
  expect(paths.map((path) => shortName(path, paths))).toEqual(names);
});

it('puts every file under exactly one tile, and finds each by its path', () => {
  const folders = fc.array(fc.constantFrom('a/', 'ab/', 'constructor/'), { maxLength: 4 });
  const property = fc.property(
    fc.array(fc.tuple(folders, fc.nat(3000)), { minLength: 1, maxLength: 200, size: 'max' }),
    (made) => {
      const files = made.map(([parts, lines], at) => file(`${parts.join('')}${at}.js`, { lines }));
      const root = treeOf('project', files);
      const closed = layOut(root, BOUNDS).filter(({ open }) => !open);
      expect(closed.flatMap(({ place }) => place.files.map(({ path }) => path)).sort()).toEqual(
        files.map(({ path }) => path).sort(),
      );
      expect([...clashes(closed), ...closed.filter((tile) => tile.width * tile.height > 0 && isOutside(tile))]).toEqual(
        [],
      );
      expect(files.map(({ path }) => placeAt(root, path)?.file)).toEqual(files);
    },
  );
  fc.assert(property, { ...SEEDED, numRuns: 25 });
});

it('moves between tiles by direction, and stays at an edge', () => {
  const tiles = layOut(treeOf('project', [file('a', { lines: 200 }), file('b'), file('c')]), BOUNDS);
  const after = (...keys) => keys.reduce((from, key) => tileByKey(tiles, from, key), tiles[0])?.place.path;
  expect([after('ArrowLeft'), after('ArrowRight'), after('ArrowRight', 'ArrowDown')]).toEqual(['a', 'b', 'c']);
  expect([after('End', 'ArrowLeft'), after('End', 'PageDown'), after('x')]).toEqual(['a', 'c', undefined]);
});

it('shades by fixed steps, and never takes an unmeasured file for a covered or an uncovered one', () => {
  const risk = (commits, hit) => shadeOf(RISK, [file('a', { commits, hit })]);
  expect([risk(50, 100), risk(0, 76), risk(0, 75), risk(0, 0), risk(2, 0), risk(9, null)]).toEqual([
    'shade-0',
    'shade-1',
    'shade-2',
    'shade-3',
    'shade-4',
    'unmeasured',
  ]);
  expect(shadeOf(COVERAGE, [file('a', { hit: 80 }), file('b', { hit: null, lines: 9000 })])).toBe('shade-2');
});

it('leaves out only the middle of long stretches with no gap', () => {
  const lines = Array.from({ length: 60 }, (_, at) => ({
    line: at + 1,
    text: '',
    gap: [30, 45].includes(at + 1) ? 'line' : null,
  }));
  const left = lines.map(({ line }) => line).filter((line) => !excerptOf(lines).some(([kept]) => kept === line));
  expect([left[0], left.at(-1), left.length]).toEqual([5, 25, 21]);
});

it('stops adding source before the page grows too large, and still lists the targets', () => {
  const sandbox = new Sandbox();
  sandbox.write({ 'a.js': `${'<'.repeat(1000)}\n`.repeat(1000) });
  const target = { target: 'a.js', file: 'a.js', symbol: null, lines: [1, 1000], test_file: 'a.test.js', why: [] };
  const targets = pageTargets(sandbox.root, Array(20).fill({ ...target, gaps: [] }));
  expect(targets.map(({ source }) => source.length)).toEqual([...Array(4).fill(400), ...Array(16).fill(0)]);
});
