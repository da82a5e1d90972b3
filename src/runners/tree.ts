// Under an overlay, a tree has two paths: the one that its tests see, and the one where heal finds its files.
import path from 'node:path';
import { toRepoPath } from '../system/paths.ts';
import { type ProcessOptions, type ProcessResult, runProcess } from '../system/process.ts';
import type { Purpose } from './confinement/way.ts';
import type { Tree } from './runner.ts';

/** Runners remember what they have learnt of a tree by its identity. */
const views = new WeakMap<Tree, Tree>();

/** The tree as the programs in it see it. Reading under its `root` may give the user's file: see `onDisk`. */
export function asMounted(tree: Tree): Tree {
  const mount = tree.sandbox?.mount ?? tree.root;
  if (mount === tree.root) return tree;
  const mounted = views.get(tree) ?? { ...tree, root: mount, copy: tree.root };
  views.set(tree, mounted);
  return mounted;
}

/** Where heal can read a source or test file, or what a run has written, by the path that the run knows. */
export function onDisk({ root, copy }: Tree, file: string): string {
  const repoPath = copy === undefined ? undefined : toRepoPath(root, file);
  return repoPath === undefined ? file : path.join(copy as string, repoPath);
}

/** For an absolute path of either kind. */
export function repoPathIn({ root, copy }: Tree, file: string): string | undefined {
  return toRepoPath(root, file) ?? (copy === undefined ? undefined : toRepoPath(copy, file));
}

/** Runs a program confined, if the tree is a scratch copy. */
export function launcherFor(
  { sandbox }: Tree,
  purpose: Purpose,
): (program: string, args: readonly string[], options: ProcessOptions) => Promise<ProcessResult> {
  return sandbox ? (program, args, options) => sandbox.run(purpose, program, args, options) : runProcess;
}
