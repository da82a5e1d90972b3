import { expect, test } from 'vitest';
import { outlineOf } from '../../src/languages/outline.ts';

const python = (marker, body = 'pass') => [
  'test_a.py',
  `import pytest, sys, unittest\n${marker}\ndef test_a():\n    ${body}\n`,
];
const go = (body) => ['a_test.go', `package a\nfunc TestA(t *testing.T) {\n${body}\n}\n`];

test.each([
  [...python('@pytest.mark.skipif(sys.platform == "win32", reason="no fork")'), 1],
  [...python('@pytest.mark.skipif(not WIN, reason="console")'), 1],
  [...python('@unittest.skipUnless(sys.platform.startswith("darwin"), "keychain")'), 1],
  [...python('@skip_on_windows'), 1],
  [...python('', 'if os.name != "nt":\n        pytest.skip("registry")'), 1],
  [...python('@pytest.mark.skipif(no_database, reason="fails on windows, see sys.platform")'), 0],
  [...python('@pytest.mark.skip(reason="windows")'), 0],
  [...go('if runtime.GOOS != "windows" {\nt.Skip("registry")\n}'), 1],
  [...go('if testing.Short() {\nt.Skip("slow on windows")\n}'), 0],
  ['a.test.js', "test.skipIf(process.platform === 'win32')('a', () => {});", 1],
  ['a.test.js', "test.runIf(isWindows)('a', () => {});", 1],
  ['a.test.js', "(isWindows ? it : it.skip)('a', () => {});", 1],
  ['a.test.js', "it('a', function () { if (process.platform === 'win32') this.skip(); });", 1],
  ['a.test.js', "test.skipIf(process.env.CI)('opens windows', () => {});", 0],
  ['tests/a.rs', '#[test]\n#[cfg_attr(windows, ignore)]\nfn a() {}', 1],
  ['tests/a.rs', '#[test]\n#[cfg_attr(not(target_os = "macos"), ignore = "keychain")]\nfn a() {}', 1],
  ['tests/a.rs', '#[test]\n#[cfg_attr(miri, ignore)]\nfn a() {}', 0],
])('%s: %j', async (file, text, platform) => {
  const { tests } = await outlineOf(file, text);
  expect([tests.skipped, tests.platform ?? 0]).toEqual([1, platform]);
});
