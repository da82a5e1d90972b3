import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { openProject } from '../../../src/config/project.ts';
import { createScratch } from '../../../src/runners/scratch/scratch.ts';
import { findSuites } from '../../../src/runners/suites.ts';
import { Bench } from '../../../src/verify/proof/bench.ts';
import { PRICE, PRICE_FILE, RATE_FILE, TEST_FILE, jupiterTest, shop } from '../../support/jvm.ts';
import { failureOf, runFor, verdicts } from '../../support/runners.ts';
import { needs } from '../../support/tools.ts';

const EVERY_KIND =
  jupiterTest(`  @Test @DisplayName("a fifth off") void gold() { assertEquals(80, Price.discount(100, 5)); }
  @Test void wrong() { assertEquals(75, Price.discount(100, 5)); }
  @Test void crash() { assertThrows(IllegalArgumentException.class, () -> Price.discount(1, 0)); }
  @Test @Disabled void later() {}
  @Test @Tag("slow") void excluded() { fail(); }
  @org.junit.jupiter.params.ParameterizedTest(name = "price {0}")
  @org.junit.jupiter.params.provider.ValueSource(ints = {0, 1})
  void rows(int price) { assertEquals(0, Price.discount(price, 2)); }
  @Nested @DisplayName("with tax") class Taxed {
    @Test void adds() { assertEquals("cornerEly 110", System.getProperty("shop.name") + System.getProperty("shop.town") + " " + Price.taxed(100)); }
  }`);
const VERDICTS = {
  gold: 'passed',
  wrong: 'assertion',
  crash: 'source-bug',
  later: 'skipped',
  'rows[1]': 'passed',
  'rows[2]': 'assertion',
  adds: 'passed',
};

async function benchIn(repo) {
  const project = openProject(repo.root);
  const scratch = await createScratch(project);
  onTestFinished(scratch.remove);
  return new Bench(scratch, (await findSuites(project)).suiteOf(PRICE_FILE));
}

const mutant = (from, to) => ({ file: PRICE_FILE, text: PRICE.replace(from, to) });
const wasBuilt = ({ output }) => /BUILD (SUCCESS|FAIL)/.test(output);

describe.for([
  ['maven', 'mvn'],
  ['gradle', 'gradle'],
])('%s', ([tool, program]) => {
  beforeEach((context) => needs(context, program, '--version'));

  test('tests are named as their source has them, and measured beside the JaCoCo of the build', async () => {
    const repo = shop(tool, { [TEST_FILE]: EVERY_KIND });
    const run = await runFor(repo, PRICE_FILE, { coverage: true, perTest: true });
    expect(verdicts(run), run.output).toEqual(VERDICTS);
    expect(run.tests.find(({ name }) => name === 'adds')).toMatchObject({
      file: TEST_FILE,
      suite: ['PriceTest', 'Taxed'],
      line: 16,
    });
    expect(failureOf(run, 'wrong')).toMatchObject({ expected: '75', actual: '80', line: 8 });
    expect(failureOf(run, 'crash').thrownAt).toEqual({ file: PRICE_FILE, line: 10 });
    expect(run.coverage.get(PRICE_FILE)).toEqual({
      hitLines: [7, 10, 14],
      missedLines: [3, 8],
      branches: [{ line: 7, found: 2, hit: 1 }],
    });
    // That module has no tests of its own.
    expect(run.coverage.get(RATE_FILE).hitLines).toEqual([5]);
    const reached = Object.fromEntries(run.linesByTest.map(({ name, lines }) => [name, lines.get(PRICE_FILE)]));
    expect(reached).toMatchObject({ gold: [7, 10], adds: [14] });
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test('in a copy, mutants run without the build and as they would with it', async () => {
    const other = jupiterTest(
      '  @Test void most() { assertEquals(1000, Price.MOST); }\n  @Test void free() { Price.discount(0, 1); }',
      'MostTest',
    );
    const otherFile = TEST_FILE.replace('PriceTest', 'MostTest');
    const bench = await benchIn(shop(tool, { [TEST_FILE]: EVERY_KIND, [otherFile]: other }));
    const files = [TEST_FILE];

    const outcomeOfExit = async () => {
      const exit = mutant('return price -', 'System.exit(0); return price -');
      const run = await bench.run(exit, { files, names: ['gold', 'adds'] });
      return [run.outcome, wasBuilt(run)];
    };

    expect((await outcomeOfExit())[0]).toBe('no_results');
    const warned = await bench.run(mutant('price - price / parts', 'price / 0'), { files, names: ['gold', 'adds'] });
    expect([verdicts(warned), wasBuilt(warned)], warned.output).toEqual([{ gold: 'source-bug', adds: 'passed' }, true]);
    const first = await bench.run(undefined, { files: [TEST_FILE, otherFile] });
    expect(verdicts(first)).toEqual({ ...VERDICTS, most: 'passed', free: 'passed' });

    const killed = await bench.run(mutant('price - price', 'price + price'), { files, names: ['gold', 'adds'] });
    expect([verdicts(killed), wasBuilt(killed)]).toEqual([{ gold: 'assertion', adds: 'passed' }, false]);
    const again = await bench.run(undefined, { files, shuffleSeed: 1 });
    expect([verdicts(again), wasBuilt(again)]).toEqual([VERDICTS, false]);
    const unviable = await bench.run(mutant('price < 0', 'price'), { files });
    expect(unviable).toMatchObject({
      tests: [],
      loadErrors: [{ file: PRICE_FILE, failure: { category: 'type', thrownAt: { line: 7 } } }],
    });
    expect(wasBuilt(unviable)).toBe(false);
    expect(await outcomeOfExit()).toEqual(['no_results', false]);

    // The test's own class holds a copy of the constant.
    const constant = await bench.run(mutant('1000', '1001'), { files: [otherFile], names: ['most'] });
    expect(verdicts(constant)).toEqual({ most: 'assertion' });

    fs.writeFileSync(path.join(bench.scratch.root, otherFile), other.replace('MOST', 'LEAST'));
    const broken = await bench.run(undefined, { files: [otherFile] });
    expect(broken.loadErrors).toMatchObject([{ file: otherFile, failure: { category: 'type', line: 7 } }]);
    expect(broken.loadErrors[0].failure.message).toContain(`${otherFile}:7: error: cannot find symbol`);
  });
});
