import { memoize } from '../system/collections.ts';
import { NEUTRAL_DIFF_FLAGS, NEUTRAL_LOG_FLAGS, git, idOfRef, splitFields } from '../system/git.ts';
import { hashFiles } from '../system/hash-files.ts';
import type { CloneShape } from './clone.ts';
import { parseRawDiff, toPathChanges } from './raw-diff.ts';
import {
  type CommitNode,
  type Divergence,
  type GitReader,
  type WorkingChange,
  contentIdOf,
  isFileMode,
} from './reader.ts';

/** Past this many commits, walking the graph is cheaper than diffing commits that may lie outside the window. */
const MOST_DIVERGENT_COMMITS = 200;

export function gitReader(root: string, shape: CloneShape): GitReader {
  const rawFlags = ['-r', '--raw', '-z', ...NEUTRAL_DIFF_FLAGS, shape.partial ? '-M100%' : '-M'];
  return {
    name: 'git',
    head: async () => (await idOfRef(root, 'HEAD')) || undefined,
    graph: memoize(async (head: string) => {
      const lines = await git(root, ['rev-list', '--topo-order', '--timestamp', '--parents', head, '--']);
      return lines.trimEnd().split('\n').map(parseNode);
    }),
    async changesOf(commits) {
      const input = commits.map(({ sha }) => `${sha}\n`).join('');
      const output = await git(root, ['diff-tree', '--stdin', '--root', ...rawFlags], { input });
      return new Map([...parseRawDiff(output)].map(([sha, entries]) => [sha, toPathChanges(entries)]));
    },
    divergenceFrom: (earlierHead) => divergence(root, earlierHead, rawFlags).catch(() => undefined),
    filesAt: (commit) => filesAt(root, commit, shape),
    workingChanges: (commit) => workingChanges(root, commit),
    isClean: async () => (await git(root, ['status', '--porcelain', '--no-renames', '-unormal'])) === '',
  };
}

function parseNode(line: string): CommitNode {
  const [time, sha = '', ...parents] = line.trimEnd().split(' ');
  return { sha, time: Number(time), parents };
}

async function divergence(root: string, earlierHead: string, rawFlags: string[]): Promise<Divergence | undefined> {
  const walk = ['--left-right', '--topo-order', `-n${MOST_DIVERGENT_COMMITS}`, '--format=%m%ct %H %P'];
  const args = ['log', ...NEUTRAL_LOG_FLAGS, ...rawFlags, ...walk, `${earlierHead}...HEAD`, '--'];
  const commits = parseRawDiff(await git(root, args));
  if (commits.size === MOST_DIVERGENT_COMMITS) return undefined;
  const result: Divergence = { gained: [], lost: [] };
  for (const [header, entries] of commits) {
    const node = parseNode(header.slice(1));
    if (header.startsWith('<')) result.lost.push(node.sha);
    else result.gained.push({ ...node, changes: toPathChanges(entries) });
  }
  return result;
}

async function filesAt(root: string, commit: string, shape: CloneShape): Promise<Map<string, string>> {
  const files = new Map<string, string>();
  for (const entry of splitFields(await git(root, ['ls-tree', '-r', '-z', commit]))) {
    if (isFileMode(entry))
      files.set(entry.slice(entry.indexOf('\t') + 1), contentIdOf(entry.slice('100644 blob '.length)));
  }
  if (shape.sparse === undefined) return files;
  for (const entry of splitFields(await git(root, ['ls-files', '-t', '-z']))) {
    if (entry.startsWith('S ')) files.delete(entry.slice(2));
  }
  return files;
}

async function workingChanges(root: string, commit: string | undefined): Promise<WorkingChange[]> {
  const tree = commit ?? (await git(root, ['hash-object', '-t', 'tree', '--stdin'], { input: '' })).trim();
  const flags = ['--raw', '-z', ...NEUTRAL_DIFF_FLAGS, '--no-renames', '--ignore-submodules=all'];
  const entries = parseRawDiff(await git(root, ['diff-index', ...flags, tree, '--'])).get('') ?? [];
  // For a file that was touched since it was staged, git gives an id of zeros.
  const touched = entries.filter(({ newMode, newId }) => isFileMode(newMode) && /^0+$/.test(newId));
  const hashed = await hashFiles(
    root,
    touched.map((entry) => entry.path),
  );
  return entries.map((entry) => ({
    path: entry.path,
    committedId: isFileMode(entry.oldMode) ? contentIdOf(entry.oldId) : undefined,
    id: isFileMode(entry.newMode) ? contentIdOf(hashed.get(entry.path) ?? entry.newId) : undefined,
  }));
}
