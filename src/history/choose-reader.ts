import path from 'node:path';
import type { Project } from '../config/project.ts';
import { unlessThrown } from '../system/errors.ts';
import { statIfPresent } from '../system/files.ts';
import type { CloneShape } from './clone.ts';
import { gitReader } from './git-reader.ts';
import type { GitReader } from './reader.ts';

export async function chooseReader({ repository, config }: Project, shape: CloneShape): Promise<GitReader> {
  const { reader } = config.git;
  if (reader === 'git' || (reader === 'auto' && isGitOnPath())) return gitReader(repository.root, shape);
  const { isomorphicReader } = await import('./isomorphic-reader.ts');
  return isomorphicReader(repository, shape);
}

function isGitOnPath(): boolean {
  const program = process.platform === 'win32' ? 'git.exe' : 'git';
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return folders.some((folder) => unlessThrown(() => statIfPresent(path.join(folder, program)))?.isFile());
}
