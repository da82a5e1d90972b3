// Holds the skips that heal reads to those that the real runners report for the same files.
import { expect, test } from 'vitest';
import { sample, skipsIn } from '../languages/samples.ts';
import { JUPITER, VINTAGE, singleModule } from '../support/jvm.ts';
import { runFor } from '../support/runners.ts';
import { Sandbox } from '../support/sandbox.ts';
import { needs } from '../support/tools.ts';

/** `outcome` matches a test's name and its result. A test is skipped when all its rows and copies are. */
function reportedSkips(files, [command, ...args], outcome) {
  const sandbox = new Sandbox();
  sandbox.write(files);
  const { status, stdout, stderr } = sandbox.run(command, args);
  expect(status, stdout + stderr).toBe(0);
  const skips = {};
  for (const { groups } of stdout.matchAll(outcome)) {
    skips[groups.name] = (skips[groups.name] ?? true) && /^(SKIP|ignored)/.test(groups.result);
  }
  return skips;
}

test('pytest', async (context) => {
  needs(context, 'python3', '-m', 'pytest', '--version');
  const text = sample('python');
  const outcome = /::(?<name>test\w+)(\[.*\])? (?<result>[A-Z]+)/g;
  const reported = reportedSkips({ 'test_a.py': text }, ['python3', '-m', 'pytest', '-v'], outcome);
  expect(await skipsIn('test_a.py', text)).toEqual(reported);
});

test('go test', async (context) => {
  needs(context, 'go', 'version');
  const files = { 'go.mod': 'module shop\n', 'a_test.go': sample('go') };
  const reported = reportedSkips(files, ['go', 'test', '-v', '-vet=off'], /^--- (?<result>\w+): (?<name>\w+)/gm);
  expect(await skipsIn('a_test.go', files['a_test.go'])).toEqual(reported);
});

test('cargo test', async (context) => {
  needs(context, 'cargo', '--version');
  const manifest = '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n[workspace]\n';
  const files = { 'Cargo.toml': manifest, 'src/lib.rs': sample('rust') };
  const outcome = /^test (\w+::)*(?<name>\w+)( - should panic)? \.\.\. (?<result>\w+)/gm;
  const reported = reportedSkips(files, ['cargo', 'test', '--lib', '--offline'], outcome);
  expect(await skipsIn('lib.rs', files['src/lib.rs'])).toEqual(reported);
});

test('JUnit 4 and 5, under Maven', async (context) => {
  needs(context, 'mvn', '--version');
  const [jupiter, vintage] = ['JupiterTest', 'VintageTest'].map((name) => `src/test/java/shop/${name}.java`);
  const files = { [jupiter]: sample('java'), [vintage]: sample('java-junit4') };
  const { tests, output } = await runFor(singleModule([JUPITER, VINTAGE], files), jupiter);
  for (const [path, text] of Object.entries(files)) {
    const own = tests.filter(({ file }) => file === path);
    const reported = own.map(({ name, status }) => [name.replace(/\[.*/, ''), status === 'skipped']);
    expect(await skipsIn(path, text), output).toEqual(Object.fromEntries(reported));
  }
});

test('a gap says that its test was deselected, or skipped as it ran', (context) => {
  needs(context, 'python3', '-m', 'pytest', '--version');
  needs(context, 'python3', '-m', 'coverage', '--version');
  const sandbox = Sandbox.repository({
    'm.py': [...'abcd'].map((name) => `def ${name}(n):\n    return n + abs(n)\n`).join('\n\n'),
    'pytest.ini': '[pytest]\naddopts = -m "not slow"\nmarkers = slow\n',
    'test_m.py': [
      'import pytest\nfrom m import a, b, c\n',
      '@pytest.mark.parametrize("n", [1, 2])\ndef test_a(n):\n    assert a(n)\n',
      '@pytest.mark.slow\ndef test_b():\n    assert b(1)\n',
      'def test_c():\n    pytest.importorskip("absent")\n    assert c(1)\n',
    ].join('\n'),
  });
  sandbox.heal(['coverage']);
  const { targets } = JSON.parse(sandbox.heal(['targets', '--json']).stdout);
  expect(targets.map(({ why }) => why.find(({ signal }) => signal === 'skipped_test')?.text)).toEqual([
    'Its test "test_b" at test_m.py:8 is deselected: the last run left it out',
    'Its test "test_c" at test_m.py:12 is skipped',
    undefined,
  ]);
});
