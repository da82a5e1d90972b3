import type { Project } from '../../config/project.ts';
import { type PathRules, pathRules } from '../../indexer/roles.ts';
import type { FileTree } from '../../languages/assertions/codebase.ts';
import { NEVER_WORK } from '../../runners/scratch/contents.ts';
import { readTextIn } from '../../system/files.ts';
import { listFiles } from '../../system/git.ts';
import { createGate, type Gate } from './gate.ts';

/** The files of the working tree that git does not ignore, committed or not. */
export async function openTree(project: Project): Promise<FileTree & PathRules> {
  const { root } = project.repository;
  const paths = [...new Set(await listFiles(root, '--cached', '--others', '--exclude-standard', ...NEVER_WORK))];
  const rules = await pathRules(project, paths);
  return { ...rules, paths, read: (file) => readTextIn(root, file) };
}

/** With `copy`, contents are read from that folder, and `added` names the files that only it has. */
export async function openGate(project: Project, copy = project.repository.root, added: string[] = []): Promise<Gate> {
  const { paths, roleOf } = await openTree(project);
  return createGate({
    roleOf,
    paths: [...new Set([...paths, ...added])],
    read: (file) => readTextIn(copy, file),
  });
}
