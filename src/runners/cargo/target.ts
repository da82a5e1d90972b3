// Cargo's target folder in a scratch copy.
import fs from 'node:fs';
import path from 'node:path';
import { sumBy } from '../../system/collections.ts';
import type { Tree } from '../runner.ts';

/** Past this, copying is slower than compiling the dependencies again. */
const MOST_BYTES = 2 ** 31;

/** Of an ignored folder that cargo made: the compiled libraries, without programs, release builds or incremental state. */
export function reusableCargoOutput(origin: string, folder: string): string[] {
  const deps = `${folder}/debug/deps`;
  if (![`${folder}/.rustc_info.json`, deps].every((each) => fs.existsSync(path.join(origin, each)))) return [];
  const libraries = fs
    .readdirSync(path.join(origin, deps))
    .filter((name) => /\.(rlib|rmeta|so|dylib|dll|d)$/.test(name))
    .map((name) => `${deps}/${name}`);
  if (sumBy(libraries, (file) => fs.statSync(path.join(origin, file)).size) > MOST_BYTES) return [];
  return [...libraries, `${folder}/debug/.fingerprint`, `${folder}/debug/build`];
}

/** A target folder named by the user's environment or configuration would be shared with their own builds. */
export function cargoEnvironment(tree: Tree, workspace: string): NodeJS.ProcessEnv {
  const own = path.join(workspace, 'target');
  return tree.sandbox === undefined ? {} : { CARGO_TARGET_DIR: own, CARGO_BUILD_BUILD_DIR: own };
}
