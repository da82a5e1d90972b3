// A Rust toolchain without llvm-tools.
import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { findOnPath } from '../../../src/runners/programs.ts';
import { Sandbox, temporaryFolder } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

const MATCHING_LLVM = `major=$(rustc -vV | sed -n 's/^LLVM version: \\([0-9]*\\).*/\\1/p'); IFS=:
for folder in $PATH; do "$folder/llvm-cov" --version | grep "version $major\\\\." && exit; done`;

const crate = () =>
  Sandbox.repository({
    '.gitignore': 'target\nCargo.lock\n',
    'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\n',
    'src/lib.rs':
      'pub fn one() -> i32 { 1 }\npub fn two() -> i32 { 2 }\n#[test]\nfn is_one() { assert_eq!(one(), 1); }\n',
  });

/** The real rustc seems to have no tools of its own, and an LLVM that is too old comes first on PATH. */
function withoutTools(versionEdit = '') {
  const folder = temporaryFolder();
  const rustc = findOnPath('rustc');
  const scripts = {
    rustc: `case "$*" in
      '--print target-libdir') echo '${folder}/toolchain/lib' ;;
      -vV) '${rustc}' -vV | sed '${versionEdit}' ;;
      *) exec '${rustc}' "$@" ;;
    esac`,
    'llvm-cov': 'echo LLVM version 3.0.0',
    'llvm-profdata': 'echo LLVM version 3.0.0',
  };
  for (const [name, text] of Object.entries(scripts))
    fs.writeFileSync(path.join(folder, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
  return { env: { PATH: `${folder}${path.delimiter}${process.env.PATH}`, LLVM_COV: '', LLVM_PROFDATA: '' } };
}

beforeEach((context) => needs(context, 'cargo', '--version'));

test("coverage comes from the llvm-cov on PATH that is of rustc's version", (context) => {
  needs(context, 'sh', '-c', MATCHING_LLVM);
  expect(crate().json(['coverage'], withoutTools()).totals).toMatchObject({ lines_hit: 1, lines_found: 2 });
});

test('where none is, heal names that version, and doctor does not send the user to a command that fails', () => {
  const [repo, options] = [crate(), withoutTools('s/^LLVM version: .*/LLVM version: 99.0.0/')];
  const mend = 'Put llvm-cov and llvm-profdata of LLVM 99 on PATH.';
  expect(repo.heal(['coverage'], options)).toMatchObject({ status: 2, stderr: expect.stringContaining(mend) });
  const mends = repo.json(['doctor'], options).checks.map((check) => check.mend);
  expect(mends).toEqual(expect.arrayContaining([mend, 'fix the runner, then: heal coverage']));
});
