import path from 'node:path';
import { cargoEnvironment } from '../../runners/cargo/target.ts';
import { nodeProgramFolders, pathWith, virtualenvPrograms } from '../../runners/programs.ts';
import type { Tree } from '../../runners/runner.ts';

/** For a generator or a linter: the package's own programs are found, and nothing is built into the user's tree. */
export function environmentFor(tree: Tree, folder: string): NodeJS.ProcessEnv {
  const cwd = path.join(tree.root, folder);
  const programs = [nodeProgramFolders(cwd), virtualenvPrograms(tree, folder) ?? []].flat();
  return { ...cargoEnvironment(tree, cwd), PATH: pathWith(programs) };
}
