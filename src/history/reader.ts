/** A commit's place in the graph. `time` is the committer's, in epoch seconds. */
export interface CommitNode {
  sha: string;
  time: number;
  parents: string[];
}

/** What one commit did to one path. A change of mode alone is not listed. */
export interface PathChange {
  path: string;
  kind: 'added' | 'changed' | 'renamed' | 'renamed_and_changed';
  from?: string;
}

/** A path whose file in the working tree may differ from a commit's. An id is undefined where there is no file. */
export interface WorkingChange {
  path: string;
  committedId?: string;
  id?: string;
}

/** How HEAD differs from an earlier HEAD. */
export interface Divergence {
  /** Children before parents, so HEAD is the first. */
  gained: (CommitNode & { changes: PathChange[] })[];
  lost: string[];
}

/** All that heal's index asks of a repository. Links and submodules are not files here. */
export interface GitReader {
  name: 'git' | 'isomorphic-git';
  /** Undefined before the first commit. */
  head(): Promise<string | undefined>;
  /** Every commit that `head` reaches, children before parents. */
  graph(head: string): Promise<CommitNode[]>;
  changesOf(commits: CommitNode[]): Promise<Map<string, PathChange[]>>;
  /** A short cut past `graph`. Undefined when the two are far apart, or the earlier one is gone. */
  divergenceFrom(earlierHead: string): Promise<Divergence | undefined>;
  /** Content ids by path. */
  filesAt(commit: string): Promise<Map<string, string>>;
  workingChanges(commit: string | undefined): Promise<WorkingChange[]>;
  /** Whether `git status` would list nothing. */
  isClean(): Promise<boolean>;
}

/** A content id is the start of git's blob id: unique enough, still a name that git knows, and quicker to load. */
export function contentIdOf(blobId: string): string {
  return blobId.slice(0, 16);
}

export function isFileMode(mode: string): boolean {
  return mode.startsWith('100');
}
