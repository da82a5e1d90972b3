// The snapshot of an earlier commit, read from git alone and judged by today's settings.
import type { Project } from '../config/project.ts';
import { type FileCoverage, totalsOf } from '../coverage/file-coverage.ts';
import { isStaleAtFirstSight } from '../coverage/staleness.ts';
import { readBlobs } from '../history/blobs.ts';
import { followRenames } from '../history/follow.ts';
import { readLog, windowStart } from '../history/read-log.ts';
import { MAX_SOURCE_BYTES } from '../languages/limits.ts';
import { decodeText } from '../system/files.ts';
import { compareText } from '../system/paths.ts';
import { describeFiles } from './describe-files.ts';
import { type Facts, factsOf } from './examine.ts';
import type { FactsReader } from './facts-cache.ts';
import { blankFile } from './file-index.ts';
import { lookUpIn } from './look-up.ts';
import type { History, IndexedFile, Snapshot } from './snapshot.ts';
import { readSurroundings } from './surroundings.ts';
import { testFinder } from './test-finder.ts';

export interface EarlierState {
  commit: string;
  /** Content ids and coverage, by the paths of that time. */
  contents: Map<string, string>;
  coverage: Map<string, FileCoverage>;
  /** Today's path of each file that has moved since. */
  renames: Map<string, string>;
}

/** Its files go by today's paths, so that its findings have today's ids. */
export async function snapshotAt(project: Project, today: Snapshot, earlier: EarlierState): Promise<Snapshot> {
  const { contents, coverage, renames } = earlier;
  const readFacts = earlierFacts(project.repository.root, today);
  const fresh: IndexedFile[] = [];
  const files = [...contents].map(([path, contentId]) => {
    const same = today.fileAt(path);
    if (same?.contentId === contentId) return { ...same };
    return fresh[fresh.push(blankFile(path, contentId)) - 1] as IndexedFile;
  });
  await describeFiles(project, today.files, fresh, readFacts);

  const linesByPath = new Map<string, FileCoverage>();
  for (const file of files) {
    const lines = coverage.get(file.path);
    const misfits = isStaleAtFirstSight({ ...file, coverage: lines, newerOnDisk: false, newerInGit: false });
    file.coverage = lines ? totalsOf(lines) : null;
    file.measuredContentId = misfits ? '' : file.contentId;
    file.path = renames.get(file.path) ?? file.path;
    file.aside = today.fileAt(file.path)?.aside;
    if (lines) linesByPath.set(file.path, lines);
  }
  files.sort((a, b) => compareText(a.path, b.path));
  const snapshot = {
    ...today,
    ...lookUpIn(files, readFacts, async (path) => linesByPath.get(path)),
    origin: undefined,
    claims: [],
    history: await historyAt(project, today.history, earlier),
  };
  return { ...snapshot, ...(await testFinder(project, snapshot)) };
}

async function historyAt(project: Project, today: History, { commit, renames }: EarlierState): Promise<History> {
  const { reader, shape, ignored } = await readSurroundings(project);
  const sinceDays = project.config.git.since_days;
  const log = await readLog(reader, commit, { sinceDays, renamesSince: Infinity, cutOffs: shape.cutOffs });
  const followed = followRenames(log, windowStart(log.headTime, sinceDays), ignored);
  const moved = [...renames].map(([from, to]) => [to, followed.byPath.get(from) ?? []] as const);
  const byPath = new Map([...followed.byPath, ...moved]);
  return { ...today, ...followed, byPath, head: { sha: commit, time: log.headTime } };
}

/** Only what has changed since is read and parsed. */
function earlierFacts(root: string, today: Snapshot): FactsReader {
  const parsed = new Map<IndexedFile, Facts>();
  return async (wanted) => {
    const isSame = (file: IndexedFile): boolean => today.fileAt(file.path)?.contentId === file.contentId;
    const unknown = wanted.filter((file) => !parsed.has(file));
    const [same, other] = [unknown.filter(isSame), unknown.filter((file) => !isSame(file))];
    const outlines = await today.outlinesOf(same);
    same.forEach((file, at) => parsed.set(file, { lineCount: file.lineCount, outline: outlines[at] }));
    const blobs = await readBlobs(
      root,
      other.map(({ contentId }) => contentId),
    );
    for (const [at, file] of other.entries()) {
      const bytes = blobs[at] as Buffer;
      const text = decodeText(bytes.subarray(0, MAX_SOURCE_BYTES), file.path);
      parsed.set(file, await factsOf(file.path, text, bytes.length <= MAX_SOURCE_BYTES));
    }
    return wanted.map((file) => parsed.get(file) as Facts);
  };
}
