// The files that differ between a commit and the working tree, untracked ones included.
import type { Project } from '../../../config/project.ts';
import { readBlobs } from '../../../history/blobs.ts';
import { parseRawDiff } from '../../../history/raw-diff.ts';
import { pathRules } from '../../../indexer/roles.ts';
import { namesDependencies } from '../../../languages/project-files.ts';
import type { Role } from '../../../languages/roles.ts';
import { decodeText, readTextIn } from '../../../system/files.ts';
import { NEUTRAL_DIFF_FLAGS, git, listFiles } from '../../../system/git.ts';
import type { MovedFileChange } from '../read-pair.ts';

export interface TreeChange extends MovedFileChange {
  role: Role;
  formerRole: Role;
}

export interface ChangedTree {
  /** Of tests, sources, manifests and lock files. */
  changes: TreeChange[];
  /** Every path, then or now. */
  files: { path: string; role: Role }[];
  read(path: string): string | undefined;
}

export async function treeSince(project: Project, commit: string): Promise<ChangedTree> {
  const { root } = project.repository;
  const [raw, tracked, untracked] = await Promise.all([
    git(root, ['diff-index', ...NEUTRAL_DIFF_FLAGS, '--raw', '-z', '-M', commit, '--']),
    listFiles(root),
    listFiles(root, '--others', '--exclude-standard'),
  ]);
  const { roleOf, isExcluded } = await pathRules(project, tracked);
  const matters = (file: string): boolean =>
    !isExcluded(file) && (['test', 'source'].includes(roleOf(file)) || namesDependencies(file));
  const read = (file: string): string | undefined => readTextIn(root, file);
  const differences = parseRawDiff(raw).get('') ?? [];
  const entries = differences.filter(
    ({ oldMode, path: file, from = file }) => oldMode.startsWith('100') && (matters(file) || matters(from)),
  );
  const blobs = await readBlobs(
    root,
    entries.map(({ oldId }) => oldId),
  );
  const earlier = new Map(entries.map(({ path: file, from }, at) => [file, { from, blob: blobs[at] }]));
  const added = differences.flatMap(({ status, path: file }) => (status === 'A' ? file : []));
  const changed = new Set([...earlier.keys(), ...[...added, ...untracked].filter(matters)]);
  const changes = [...changed].map((file) => {
    const { from: formerPath = file, blob } = earlier.get(file) ?? {};
    const [before, after] = [blob && decodeText(blob, file), read(file)].map((text) => text?.replaceAll('\r\n', '\n'));
    return { path: file, formerPath, before, after, role: roleOf(file), formerRole: roleOf(formerPath) };
  });
  return {
    changes: changes.filter(({ path: file, formerPath, before, after }) => before !== after || file !== formerPath),
    files: [...new Set([...tracked, ...changed, ...changes.map(({ formerPath }) => formerPath)])].map((file) => ({
      path: file,
      role: roleOf(file),
    })),
    read,
  };
}
