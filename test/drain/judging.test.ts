import { expect, test } from 'vitest';
import * as d from '../support/drain.ts';

test('only the tests that add something land, each under its value card', () => {
  const repo = d.shop();
  const tests = [
    "test('only calls', () => {\n  postage(1, 'abroad');\n});",
    "test('gives a number', () => {\n  assert.equal(typeof postage(1, 'abroad'), 'number');\n});",
    d.ABROAD,
    d.expecting('abroad again', "postage(300, 'abroad')", 12),
    d.expecting('inland again', "postage(300, 'inland')", 4),
  ];
  const { document, target, calls } = d.drainWith(repo, [d.writing(tests)]);
  expect(d.fates(target)).toEqual({
    'only calls': 'no_assertion',
    'gives a number': 'weak',
    'abroad goes by weight': 'keep',
    'abroad again': 'duplicate_protects',
    'inland again': 'covered_elsewhere',
  });
  expect(d.changesIn(repo)).toBe(`?? ${d.NEW_FILE}`);
  expect(repo.read(d.NEW_FILE).replace(/^\/\/.*\n/gm, '')).toBe(d.testFile([d.ABROAD]));
  expect(repo.read(d.NEW_FILE).split('\n')[target.tests[2].line - 1]).toContain('abroad goes by weight');
  expect(repo.read(d.NEW_FILE)).toMatch(/\n\n\/\/ Fails when `.*(\n\/\/.*)? postage\.\ntest/);
  expect(target.coverage.after.lines_hit).toBeGreaterThan(target.coverage.before.lines_hit);
  expect(target.remaining_lines).toContain(9);
  expect(target.remaining_lines).not.toContain(6);
  expect(calls[0].prompt).toMatch(/^! +6 \| +return 9/m);
  expect(repo.read(d.inRun(document, 'report.md'))).toContain('## 1 of 1 target asked for got a test');
});

test('a repair that cheats is reverted, and the next one is told why', () => {
  const repo = d.shop();
  const cheat = d.writing([d.ABROAD.replace('test(', 'test.skip(')]);
  const { target, calls } = d.drainWith(repo, [d.writing([d.ABROAD], d.BAD_IMPORT), cheat, d.writing([d.ABROAD])]);
  expect(target.repairs.map(({ verdict }) => verdict)).toEqual(['reject', 'accept']);
  expect(calls[1].brief.failures).toMatchObject([{ test: 'abroad goes by weight', category: 'import' }]);
  expect(calls[2].brief.refused_repair).toEqual(target.repairs[0].reports);
  expect([target.outcome, target.iterations]).toEqual(['landed', 3]);
});
