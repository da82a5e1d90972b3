import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { type TreeEntry, readCommit, readTree, resolveRef } from 'isomorphic-git';
import { HealError, errnoOf } from '../system/errors.ts';
import { readBytesIfPresent } from '../system/files.ts';
import type { Repository } from '../system/repository.ts';
import { type CloneShape, ownGitConfig } from './clone.ts';
import { type RawEntry, toPathChanges } from './raw-diff.ts';
import { type CommitNode, type GitReader, type WorkingChange, contentIdOf, isFileMode } from './reader.ts';

interface ObjectStore {
  fs: typeof fs;
  gitdir: string;
  cache: object;
}

/** For machines without git. It never reads the index, so a file counts from its first commit, and it follows exact renames only. */
export function isomorphicReader(repository: Repository, shape: CloneShape): GitReader {
  refuseUnsupported(repository);
  const store: ObjectStore = { fs, gitdir: repository.gitDir, cache: {} };
  const head = (): Promise<string | undefined> =>
    resolveRef({ ...store, ref: 'HEAD' }).catch((error: unknown) => {
      if (errnoOf(error) === 'NotFoundError') return undefined;
      throw error;
    });
  const workingChanges = async (commit: string | undefined): Promise<WorkingChange[]> =>
    commit === undefined ? [] : compareWithDisk(repository.root, await filesAt(store, commit));
  return {
    name: 'isomorphic-git',
    head,
    graph: (sha) => graph(store, sha, new Set(shape.cutOffs)),
    async changesOf(commits) {
      const changes = new Map<string, ReturnType<typeof toPathChanges>>();
      for (const { sha, parents } of commits) {
        changes.set(sha, toPathChanges(pairExactRenames(await diffTrees(store, parents[0], sha, ''))));
      }
      return changes;
    },
    divergenceFrom: async (earlier) => ((await head()) === earlier ? { gained: [], lost: [] } : undefined),
    filesAt: (commit) => filesAt(store, commit),
    workingChanges,
    isClean: async () => (await workingChanges(await head())).length === 0,
  };
}

function refuseUnsupported({ gitDir, commonDir }: Repository): void {
  const config = ownGitConfig(commonDir);
  const unsupported = Object.entries({
    'a linked worktree': gitDir !== commonDir,
    'a SHA-256 repository': /^\s*objectformat\s*=\s*sha256/im.test(config),
    'a repository with reftable storage': /^\s*refstorage\s*=\s*reftable/im.test(config),
    'a clone that borrows objects from another': fs.existsSync(path.join(commonDir, 'objects/info/alternates')),
  }).find(([, applies]) => applies);
  if (!unsupported) return;
  throw new HealError(
    'git_missing',
    `This is ${unsupported[0]}, which isomorphic-git, the reader for machines without git, cannot read.`,
    'Install git, and leave git.reader in heal.toml at "auto".',
  );
}

async function graph(store: ObjectStore, head: string, cutOffs: Set<string>): Promise<CommitNode[]> {
  const nodes = new Map<string, CommitNode>();
  const children = new Map([[head, 0]]);
  for (const sha of children.keys()) {
    const { commit } = await readCommit({ ...store, oid: sha });
    const parents = cutOffs.has(sha) ? [] : commit.parent;
    nodes.set(sha, { sha, time: commit.committer.timestamp, parents });
    for (const parent of parents) children.set(parent, (children.get(parent) ?? 0) + 1);
  }
  const ordered = [head];
  for (const sha of ordered) {
    for (const parent of nodes.get(sha)?.parents ?? []) {
      const waiting = (children.get(parent) ?? 0) - 1;
      children.set(parent, waiting);
      if (waiting === 0) ordered.push(parent);
    }
  }
  return ordered.flatMap((sha) => nodes.get(sha) ?? []);
}

async function entriesOf(store: ObjectStore, oid: string | undefined): Promise<Map<string, TreeEntry>> {
  const entries = oid === undefined ? [] : (await readTree({ ...store, oid })).tree;
  return new Map(entries.map((entry) => [entry.type === 'tree' ? `${entry.path}/` : entry.path, entry]));
}

async function diffTrees(
  store: ObjectStore,
  before: string | undefined,
  after: string | undefined,
  folder: string,
): Promise<RawEntry[]> {
  const [olds, news] = [await entriesOf(store, before), await entriesOf(store, after)];
  const differences: RawEntry[][] = [];
  for (const name of [...new Set([...olds.keys(), ...news.keys()])].sort()) {
    const [old, now] = [olds.get(name), news.get(name)];
    if (old?.oid === now?.oid) continue;
    differences.push(
      name.endsWith('/')
        ? await diffTrees(store, old?.oid, now?.oid, folder + name)
        : [toRawEntry(folder + name, old, now)],
    );
  }
  return differences.flat();
}

function toRawEntry(file: string, old: TreeEntry | undefined, now: TreeEntry | undefined): RawEntry {
  const { mode: oldMode = '', oid: oldId = '' } = old ?? {};
  const { mode: newMode = '', oid: newId = '' } = now ?? {};
  return { path: file, oldMode, newMode, oldId, newId, status: old ? (now ? 'M' : 'D') : 'A' };
}

/** Among deleted files with the same content, git prefers one with the same name, and so does this. */
function pairExactRenames(entries: RawEntry[]): RawEntry[] {
  const deleted = new Map<string, Set<RawEntry>>();
  for (const entry of entries.filter(({ status }) => status === 'D')) {
    deleted.set(entry.oldId, (deleted.get(entry.oldId) ?? new Set<RawEntry>()).add(entry));
  }
  const paired = entries.map((entry) => {
    const candidates = entry.status === 'A' ? [...(deleted.get(entry.newId) ?? [])] : [];
    const origin = candidates.find((old) => path.basename(old.path) === path.basename(entry.path)) ?? candidates[0];
    if (!origin) return entry;
    deleted.get(origin.oldId)?.delete(origin);
    return { ...entry, oldId: origin.oldId, status: 'R', from: origin.path };
  });
  return paired.filter((entry) => entry.status !== 'D' || deleted.get(entry.oldId)?.has(entry));
}

async function filesAt(store: ObjectStore, commit: string): Promise<Map<string, string>> {
  const files = (await diffTrees(store, undefined, commit, '')).filter(({ newMode }) => isFileMode(newMode));
  return new Map(files.map((entry) => [entry.path, contentIdOf(entry.newId)]));
}

function compareWithDisk(root: string, committed: Map<string, string>): WorkingChange[] {
  return [...committed].flatMap(([file, committedId]) => {
    const bytes = readBytesIfPresent(path.join(root, file));
    if (!bytes) return [{ path: file, committedId }];
    const id = blobId(bytes);
    const converted = (): Buffer => Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
    return id === committedId || blobId(converted()) === committedId ? [] : [{ path: file, committedId, id }];
  });
}

function blobId(bytes: Buffer): string {
  return contentIdOf(createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex'));
}
