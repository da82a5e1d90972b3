// The source functions as they stood at a cut, rated from the history up to it. Nothing later is in reach here.
import { IGNORED_REVISIONS_FILE, parseIgnoredRevisions } from '../../history/clone.ts';
import type { LoggedCommit } from '../../history/commit-log.ts';
import { readTextsIfHeld } from '../../history/blobs.ts';
import { traceRanges } from '../../history/functions/trace.ts';
import { isAttributesFile, pathRules } from '../../indexer/roles.ts';
import { DAY } from '../../system/wording.ts';
import { HORIZON_DAYS, pastOf } from '../../targets/past.ts';
import { riskModel } from '../../targets/risk.ts';
import { targetName } from '../../targets/target.ts';
import type { Cut } from './cuts.ts';
import type { FileVersion } from './old-files.ts';
import { type Replay, isParsedSource } from './replay.ts';

export interface StandingFile {
  /** In the last 90 days. */
  commits: number;
  /** In the last year. */
  fixes: number;
  functions: { name: string; lines: number; risk: number }[];
}

export async function standingAt(
  replay: Replay,
  { known, graph }: Pick<Cut, 'known' | 'graph'>,
): Promise<StandingFile[]> {
  const { root, messages } = replay;
  const versions = await sourcesAt(replay, known.head);
  const files = (await replay.readOld(versions))
    .map(({ lineCount, functions }, position) => ({
      path: versions[position]?.path ?? '',
      lineCount,
      ranges: functions,
    }))
    .filter(({ ranges }) => ranges.length > 0);
  const [ignored = ''] = await readTextsIfHeld(root, [`${known.head}:${IGNORED_REVISIONS_FILE}`]);
  const past = pastOf(known, HORIZON_DAYS, parseIgnoredRevisions(ignored));
  const traces = await traceRanges(root, past.log ?? known, graph, files);
  const model = riskModel(files, past);
  return files.map((file, position) => {
    const commits = past.commitsOf(file.path);
    const within = (days: number): LoggedCommit[] => commits.filter(({ time }) => time >= past.now - days * DAY);
    const traced = file.ranges.map((fn, at) => ({
      ...fn,
      commits: commits.filter(({ sha }) => traces[position]?.[at]?.includes(sha)),
    }));
    const risks = model.ofFunctions(file, traced);
    return {
      commits: within(90).length,
      fixes: within(365).filter(({ sha }) => messages.get(sha)?.fix).length,
      functions: traced.map(({ symbol, lines }, at) => ({
        name: targetName(file.path, symbol),
        lines,
        risk: risks[at] ?? 0,
      })),
    };
  });
}

async function sourcesAt({ project, root, reader }: Replay, commit: string): Promise<FileVersion[]> {
  const versions = [...(await reader.filesAt(commit))].map(([path, id]) => ({ path, id }));
  const attributes = versions.filter(({ path }) => isAttributesFile(path));
  const paths = attributes.map(({ path }) => path);
  const texts = await readTextsIfHeld(
    root,
    attributes.map(({ id }) => id),
  );
  const rules = await pathRules(project, paths, (path) => texts[paths.indexOf(path)]);
  return versions.filter(({ path }) => isParsedSource(rules, path));
}
