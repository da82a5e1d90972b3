import { beforeEach, expect, test } from 'vitest';
import { failureOf, projectWith, runFor, verdicts } from '../../support/runners.ts';
import { needs } from '../../support/tools.ts';

const PRICE = `package price

func Discount(price int, parts int) int {
	if price < 0 {
		panic("negative price")
	}
	return price - price/parts
}
`;
const SOURCE = 'price/price.go';
const testFile = (body) => `package price\n\nimport "testing"\n\n${body}\n`;
const check = (parts, want) =>
  `if got := Discount(100, ${parts}); got != ${want} { t.Errorf("got %d, want %d", got, ${want}) }`;
const shop = (files) => projectWith({ 'go.mod': 'module example.com/shop\n\ngo 1.20\n', [SOURCE]: PRICE, ...files });

beforeEach((context) => needs(context, 'go', 'version'));

test('a panic is no assertion, and costs neither the later tests nor the coverage', async () => {
  const repo = shop({
    'price/price_test.go': testFile(`func TestWrong(t *testing.T) { t.Log("starting"); ${check(5, 75)} }
func TestPanic(t *testing.T) { t.Run("below zero", func(t *testing.T) { Discount(-1, 1) }) }
func TestRows(t *testing.T) {
	t.Run("good", func(t *testing.T) { ${check(5, 80)} })
	t.Run("bad", func(t *testing.T) { ${check(2, 1)} })
}
func TestLater(t *testing.T) { t.Skip("later") }`),
  });
  const run = await runFor(repo, SOURCE, { coverage: true });
  expect(verdicts(run)).toEqual({
    TestWrong: 'assertion',
    TestPanic: 'source-bug',
    below_zero: 'source-bug',
    TestRows: 'assertion',
    good: 'passed',
    bad: 'assertion',
    TestLater: 'skipped',
  });
  expect(failureOf(run, 'TestWrong')).toMatchObject({ expected: '75', actual: '80', line: 5 });
  expect(failureOf(run, 'below_zero')).toMatchObject({
    errorType: 'panic',
    thrownAt: { file: SOURCE, line: 5 },
    line: 6,
  });
  expect(run.coverage.get(SOURCE).hitLines).toContain(7);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('a file runs only its own tests, each with its lines, and no match is no pass', async () => {
  const repo = shop({
    'price/a_test.go': testFile(`func TestGold(t *testing.T) { ${check(5, 80)} }\nfunc TestIdle(t *testing.T) {}`),
    'price/b_test.go': testFile(`func TestGoldWrong(t *testing.T) { ${check(5, 1)} }`),
  });
  const files = ['price/a_test.go'];
  const run = await runFor(repo, SOURCE, { files, shuffleSeed: 2, coverage: true, perTest: true });
  expect([run.outcome, verdicts(run)]).toEqual(['passed', { TestGold: 'passed', TestIdle: 'passed' }]);
  const reached = run.linesByTest.map(({ name, lines }) => [name, lines.get(SOURCE).includes(7)]);
  expect(Object.fromEntries(reached)).toEqual({ TestGold: true, TestIdle: false });
  expect((await runFor(repo, SOURCE, { files, names: ['TestNone'] })).outcome).toBe('no_tests');
});

test.for([
  ['type', testFile('func TestA(t *testing.T) { Discont(1) }')],
  ['import', 'package price\n\nimport "example.com/shop/nowhere"\n\nvar _ = nowhere.X\n'],
])('a file that does not compile is a load error of kind %s', async ([category, text]) => {
  const run = await runFor(shop({ 'price/a_test.go': text }), SOURCE);
  expect(run).toMatchObject({ outcome: 'failed', loadErrors: [{ file: 'price/a_test.go', failure: { category } }] });
});

test('a test that ends the process has not passed', async () => {
  const exits = 'package price\n\nimport ("testing"; "syscall")\n\nfunc TestExit(t *testing.T) { syscall.Exit(0) }\n';
  const run = await runFor(shop({ 'price/a_test.go': exits }), SOURCE);
  expect([run.outcome, verdicts(run)]).toEqual(['failed', { TestExit: 'setup' }]);
});

test('what a suite of subtests ran before one ended the process is unmeasured, and not "never run"', () => {
  const repo = shop({
    'tax/tax.go': 'package tax\n\nfunc Rate(isFood bool) int {\n\tif isFood {\n\t\treturn 7\n\t}\n\treturn 19\n}\n',
    'tax/tax_test.go': 'package tax\n\nimport "testing"\n\nfunc TestRate(t *testing.T) { Rate(true) }\n',
    'price/price_test.go': testFile(`func TestSuite(t *testing.T) {
	t.Run("good", func(t *testing.T) { ${check(5, 80)} })
	t.Run("below zero", func(t *testing.T) { Discount(-1, 1) })
}
func TestOne(t *testing.T) {}
func TestTwo(t *testing.T) {}`),
  });
  const { files, untested_files: untested, broken_runs: broken } = repo.json(['coverage']);
  expect([files.map(({ path }) => path), untested]).toEqual([['tax/tax.go'], []]);
  expect(broken).toMatchObject([{ files: 1, cause: expect.stringContaining('TestSuite ended the process') }]);
});
