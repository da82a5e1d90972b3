// Cargo's target folder in a scratch copy.
import fs from 'node:fs';
import path from 'node:path';
import type { Tree } from '../runner.ts';

/** Past this, copying is slower than compiling the dependencies again. */
const MOST_BYTES = 2 ** 31;
const PROFILES = ['debug', 'llvm-cov-target/debug'];

/** Of an ignored folder that cargo made: the compiled libraries, without programs, release builds or incremental state. */
export function reusableCargoOutput(origin: string, folder: string): string[] {
  if (!fs.existsSync(path.join(origin, folder, '.rustc_info.json'))) return [];
  const profiles = PROFILES.map((profile) => `${folder}/${profile}`).filter((profile) =>
    fs.existsSync(path.join(origin, profile, 'deps')),
  );
  const libraries = profiles.flatMap((profile) =>
    fs
      .readdirSync(path.join(origin, profile, 'deps'))
      .filter((name) => /\.(rlib|rmeta|so|dylib|dll|d)$/.test(name))
      .map((name) => `${profile}/deps/${name}`),
  );
  if (libraries.reduce((sum, file) => sum + fs.statSync(path.join(origin, file)).size, 0) > MOST_BYTES) return [];
  return [...libraries, ...profiles.flatMap((profile) => [`${profile}/.fingerprint`, `${profile}/build`])];
}

/** A target folder named by the user's environment or configuration would be shared with their own builds. */
export function cargoEnvironment(tree: Tree, workspace: string): NodeJS.ProcessEnv {
  return tree.root === tree.origin ? {} : { CARGO_TARGET_DIR: path.join(workspace, 'target') };
}
