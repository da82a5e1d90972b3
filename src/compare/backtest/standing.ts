// The source functions as they stood at a cut, with their history up to it. Nothing later is in reach here.
import { IGNORED_REVISIONS_FILE, parseIgnoredRevisions } from '../../history/clone.ts';
import { readBlobs } from '../../history/functions/blobs.ts';
import { traceRanges } from '../../history/functions/trace.ts';
import type { PastCommit } from '../../targets/function-history.ts';
import { ownLineCount, ownersOf } from '../../targets/own-lines.ts';
import { pastOf } from '../../targets/past.ts';
import { HORIZON_DAYS } from '../../targets/risk.ts';
import type { Cut } from './cuts.ts';
import type { Replay } from './replay.ts';

export interface StandingFunction {
  symbol: string;
  /** Its own, without those of the named functions inside it. */
  lines: number;
  ccn: number;
  commits: PastCommit[];
}

export interface StandingFile {
  path: string;
  lineCount: number;
  /** Newest first. */
  commits: PastCommit[];
  functions: StandingFunction[];
}

export async function standingAt(
  replay: Replay,
  { known, graph }: Pick<Cut, 'known' | 'graph'>,
): Promise<StandingFile[]> {
  const { root, reader, messages } = replay;
  const versions = [...(await reader.filesAt(known.head))]
    .filter(([path]) => replay.isSource(path))
    .map(([path, id]) => ({ path, id }));
  const files = (await replay.readOld(versions))
    .map(({ lineCount, functions }, position) => ({
      path: versions[position]?.path ?? '',
      lineCount,
      ranges: functions,
    }))
    .filter(({ ranges }) => ranges.length > 0);
  const [ignored = ''] = await readBlobs(root, [`${known.head}:${IGNORED_REVISIONS_FILE}`]);
  const past = pastOf(known, HORIZON_DAYS, parseIgnoredRevisions(ignored));
  const traces = await traceRanges(root, past.log ?? known, graph, files);
  return files.map(({ path, lineCount, ranges }, position) => {
    const commits = past
      .commitsOf(path)
      .map((commit) => ({ subject: '', fix: false, ...commit, ...messages.get(commit.sha) }));
    const owners = ownersOf(ranges);
    const functions = ranges.map((fn, at) => {
      const own = new Set(traces[position]?.[at]);
      return {
        symbol: fn.symbol,
        lines: ownLineCount(owners, fn),
        ccn: fn.ccn,
        commits: commits.filter(({ sha }) => own.has(sha)),
      };
    });
    return { path, lineCount, commits, functions };
  });
}
