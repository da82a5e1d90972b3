import path from 'node:path';
import { cargoEnvironment } from '../../runners/cargo/target.ts';
import { nodeProgramFolders, pathWith, virtualenvPrograms } from '../../runners/programs.ts';
import type { Tree } from '../../runners/runner.ts';
import { toRepoPath } from '../../system/paths.ts';

/** For a generator or a linter: the package's own programs are found, and nothing is built into the user's tree. */
export function environmentFor(tree: Tree, folder: string): NodeJS.ProcessEnv {
  const cwd = path.join(tree.root, folder);
  // Under an overlay, only the programs that run there find the dependencies in the copy.
  const installed = nodeProgramFolders(path.join(tree.origin, folder)).map((each) => {
    const repoPath = toRepoPath(tree.origin, each);
    return repoPath === undefined ? each : path.join(tree.root, repoPath);
  });
  const programs = [installed, virtualenvPrograms(tree, folder) ?? []].flat();
  return { ...cargoEnvironment(tree, cwd), PATH: pathWith(programs) };
}
