import { expect, test } from 'vitest';
import { Sandbox } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

const fatesIn = ({ tests }) => Object.fromEntries(tests.map(({ name, verdict, detail }) => [name, detail ?? verdict]));
const goFile = (tag, body) => `//go:build ${tag}\n\npackage post\n\n${body}\n`;
const goTest = (tag, name, call) =>
  goFile(tag, `import "testing"\n\nfunc ${name}(t *testing.T) {\n\tif ${call} != 4 {\n\t\tt.Fatal("wrong")\n\t}\n}`);

test("go gets the plain run's tags, and a proof also those of its test, but never integration", (context) => {
  needs(context, 'go', 'version');
  const repo = Sandbox.repository({
    'go.mod': 'module post\n\ngo 1.19\n',
    Makefile: 'TAGS := quick\ntest:\n\tgo test -tags $(TAGS) ./...\nall:\n\tgo test -tags integration ./...\n',
    'cost.go': goFile('quick', 'func Cost(n int) int {\n\treturn n * 2\n}'),
    'cost_test.go': goTest('quick', 'TestCost', 'Cost(2)'),
    'fee.go': goFile('extra', 'func Fee(n int) int {\n\treturn n + 1\n}'),
    'fee_test.go': goTest('extra', 'TestFee', 'Fee(3)'),
    'far/live_test.go': goTest('integration', 'TestLive', 'Far()'),
    'far/far.go': goFile('integration', 'func Far() int {\n\treturn 0\n}'),
  });
  const { files, failures, warnings } = repo.json(['coverage']);
  expect([files.map(({ path }) => path), failures]).toEqual([['cost.go'], []]);
  expect(warnings.join()).toMatch(/build tag integration.*fee\.go.*build tag extra/);
  expect(fatesIn(repo.json(['prove', 'fee_test.go', 'far']))).toEqual({
    TestFee: 'keep',
    TestLive: expect.stringContaining('not built: it needs the build tag integration'),
  });
});

test('cargo gets the features that a test needs, which calls its crate by a full path', (context) => {
  needs(context, 'cargo', '--version');
  const check = (name) => `#[test]\nfn ${name}() {\n    assert_eq!(shop::fee::fee(3), 4);\n}\n`;
  const repo = Sandbox.repository({
    '.gitignore': 'target\nCargo.lock\n',
    'Cargo.toml':
      '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n[features]\nextra = []\ne2e = []\n[[test]]\nname = "a"\nrequired-features = ["extra"]\n',
    'src/lib.rs': '#[cfg(feature = "extra")]\npub mod fee;\n',
    'src/fee.rs': 'pub fn fee(n: i32) -> i32 {\n    n + 1\n}\n',
    'tests/a.rs': `${check('adds')}#[cfg(all(test, feature = "e2e"))]\n${check('live')}`,
  });
  expect(fatesIn(repo.json(['prove', 'tests/a.rs'], { env: { LLVM_COV: '/bin/false' } }))).toEqual({
    adds: 'keep',
    live: expect.stringContaining('features extra and e2e'),
  });
});

test('a changed function that a feature kept out of the build fails --min-coverage', (context) => {
  needs(context, 'cargo', '--version');
  const source = (sum) =>
    `pub fn one() -> i32 { 1 }\n#[cfg(feature = "extra")]\npub fn two() -> i32 { ${sum} }\n#[test]\nfn is_one() { assert_eq!(one(), 1); }\n`;
  const repo = Sandbox.repository({
    '.gitignore': 'target\nCargo.lock\n',
    'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\n[features]\nextra = []\n',
    'src/lib.rs': source('2'),
  });
  repo.write({ 'src/lib.rs': source('1 + 1') });
  const { stdout } = repo.heal(['coverage', '--json']);
  if (stdout.includes('coverage_tool_missing')) context.skip('llvm-tools is not installed');
  expect(repo.json(['diff', '--min-coverage', '80'], { exit: 1 }).checks[0].detail).toContain('feature extra');
});

test('rows with a new name in every run are not flaky', () => {
  const repo = Sandbox.repository({
    'package.json': '{"type":"module","scripts":{"test":"node --test"}}',
    'src/mask.js': "export function mask(text) {\n  return '*' + text.slice(1);\n}\n",
    'test/mask.test.js': `import assert from 'node:assert';
import test from 'node:test';
import { mask } from '../src/mask.js';
test('masks one', () => assert.equal(mask('a'), '*'));
for (const text of [String(Math.random())]) test(\`masks \${text} too\`, () => assert.equal(mask(text), '*' + text.slice(1)));
`,
  });
  expect(repo.json(['prove', 'test']).tests).toMatchObject([
    { verdict: 'keep', passes: 5 },
    { verdict: 'keep', passes: 5 },
  ]);
});
