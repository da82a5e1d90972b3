import { expect, test } from 'vitest';
import { snapshotFailure } from '../../src/runners/cargo/insta.ts';
import { featuresOf } from '../../src/runners/cargo/features.ts';
import { constraintOf } from '../../src/runners/go/constraint.ts';
import { isOptIn, whyUnbuilt } from '../../src/runners/switches/condition.ts';
import { Sandbox } from '../support/sandbox.ts';

test.each([
  ['a.go', 'fast', { needs: ['fast'], reason: expect.stringContaining('build tag fast,') }],
  [
    'a.go',
    '(integration || fast) && linux && !race',
    { needs: ['fast'], reason: expect.stringContaining('build tag fast,') },
  ],
  ['a.go', 'integration', { needs: undefined, reason: expect.stringContaining('build tag integration') }],
  ['a_windows_test.go', 'fast', { reason: 'it is only for fast && windows' }],
  ['a.go', '!fast && go1.18 && unix', undefined],
  ['windows.go', 'cgo', undefined],
])('%s with //go:build %s', (file, line, expected) => {
  const env = { GOOS: 'linux', GOARCH: 'amd64', CGO_ENABLED: '1' };
  const condition = constraintOf(file, `//go:build ${line}\r\n\r\npackage a\r\n`, env);
  expect(
    whyUnbuilt(condition, {
      noun: 'build tag',
      setting: 'tests.build_tags',
      on: new Set(),
      isFree: (tag) => !isOptIn(tag),
    }),
  ).toEqual(expected);
});

const workflow = (...commands) => ({
  '.github/workflows/ci.yml': `steps:\n  - name: cargo test\n${commands.map((each) => `  - run: ${each}\n`).join('')}`,
});

test.each([
  [
    { Makefile: 'F ?= json\r\nF += yaml\r\ntest: unit\r\nunit:\r\n\t@cargo test \\\r\n\t  --features "$(F)"\r\n' },
    ['--features=json,yaml'],
  ],
  [{ Makefile: 'test:\n\tcargo test\n\nall:\n\tcargo test --all-features\n', ...workflow('cargo test -F json') }, []],
  [{ justfile: 'f := "json"\ntest *args:\n    cargo nextest run --features {{f}}\n' }, ['--features=json']],
  [
    { 'Taskfile.yml': 'tasks:\n  test:\n    cmds:\n      - cargo test -F json\n  b:\n    cmd: cargo test\n' },
    ['--features=json'],
  ],
  [{ '.cargo/config.toml': '[alias]\nt = ["test", "--features", "shop/yaml"]\n' }, ['--features=yaml']],
  [workflow('cargo test --all-features'), ['--features=json,yaml']],
  [workflow('cargo test --no-default-features -F json'), []],
  [workflow('cargo test', 'cargo test --all-features'), []],
  [
    { Makefile: 'test:\n\tcargo test -p other\n\tcargo test --no-default-features -F json\n' },
    ['--no-default-features', '--features=json'],
  ],
  [workflow('cargo test -F json'), ['--features=integration'], ['integration', 'other']],
])('the features of a plain run (%#)', (files, flags, features = undefined) => {
  const project = new Sandbox();
  project.write(files);
  const job = { tree: { root: project.root }, cwd: project.root, suite: { switches: { features } } };
  const crate = { name: 'shop', features: { json: [], yaml: [], integration: [], full: ['json', 'integration'] } };
  expect(featuresOf(job, crate).flags).toEqual(flags);
});

test('an insta snapshot that differs is a failed check, and one that was never recorded is not', () => {
  const panic = "snapshot assertion for 'a' failed in line 3\n";
  const printed = (rows) => `━ Snapshot Summary ━\nSource: tests/s.rs:3\n${rows}\n${panic}`;
  expect(
    snapshotFailure('/w', printed('-old snapshot\n+new results\n    1       │-3\n          1 │+2'), panic),
  ).toMatchObject({
    assertion: true,
    expected: '3',
    actual: '2',
    frames: [{ file: '/w/tests/s.rs', line: 3 }],
  });
  expect(snapshotFailure('/w', printed('+new results\n          1 │+2'), panic).assertion).toBeUndefined();
});
