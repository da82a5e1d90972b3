// Replays the past: ranks the functions as they stood at each cut, and counts where the next fixes landed.
import type { Project } from '../../config/project.ts';
import { shapeOf } from '../../history/clone.ts';
import { readMessages } from '../../history/functions/fixes.ts';
import { gitReader } from '../../history/git-reader.ts';
import { readLog } from '../../history/read-log.ts';
import { isAttributesFile, pathRules } from '../../indexer/roles.ts';
import { languageOf } from '../../languages/table.ts';
import { HORIZON_DAYS } from '../../targets/past.ts';
import { HealError } from '../../system/errors.ts';
import { CUTS, type Cut, PERIOD_DAYS, cutsOf } from './cuts.ts';
import { laterFixes } from './later-fixes.ts';
import { oldFileReader } from './old-files.ts';
import { type Caught, type RankingName, judge, perRanking } from './rankings.ts';
import type { Replay } from './replay.ts';
import { type StandingFile, standingAt } from './standing.ts';

export const LEAST_FIXES = 8;

export interface Period {
  /** The day of the cut, and the last commit of the main line by then. */
  date: string;
  commit: string;
  /** The next period's fix commits that changed a function which existed at the cut. */
  fixes: number;
  /** Null when the cut is left out for too few fixes. */
  rankings: Record<RankingName, Caught> | null;
}

export interface Backtest {
  /** Null before the first commit. */
  head_sha: string | null;
  /** How many cuts the figures rest on. */
  cuts: number;
  /** The mean over those cuts. Empty when there are none. */
  rankings: Partial<Record<RankingName, Caught>>;
  /** Why there is no figure, or null. */
  no_figure: 'too_little_history' | 'too_few_fixes' | null;
  shallow: boolean;
  /** Newest first. */
  periods: Period[];
}

export async function backtest(project: Project, onProgress: (text: string) => void): Promise<Backtest> {
  const { head, cuts, replay } = await prepare(project);
  const periods: Period[] = [];
  for (const cut of cuts) {
    onProgress(`Replaying period ${periods.length + 1} of ${cuts.length}`);
    periods.push(await replayPeriod(replay, cut));
  }
  const judged = periods.flatMap(({ rankings }) => rankings ?? []);
  const mean = (name: RankingName, budget: keyof Caught): number =>
    judged.reduce((sum, rankings) => sum + rankings[name][budget], 0) / judged.length;
  const means = (name: RankingName): Caught => ({
    in_20pct_of_lines: mean(name, 'in_20pct_of_lines'),
    in_10pct_of_files: mean(name, 'in_10pct_of_files'),
  });
  return {
    head_sha: head ?? null,
    cuts: judged.length,
    rankings: judged.length > 0 ? perRanking(means) : {},
    no_figure: judged.length > 0 ? null : cuts.length > 0 ? 'too_few_fixes' : 'too_little_history',
    shallow: shapeOf(project.repository).cutOffs.length > 0,
    periods,
  };
}

async function prepare(project: Project): Promise<{ head: string | undefined; cuts: Cut[]; replay: Replay }> {
  const { repository } = project;
  const { root } = repository;
  const shape = shapeOf(repository);
  if (shape.partial) {
    const hint = 'Run it in a clone made without --filter.';
    throw new HealError(
      'partial_clone',
      'A backtest reads past commits, whose content this partial clone lacks.',
      hint,
    );
  }
  const reader = gitReader(root, { ...shape, sparse: undefined });
  const head = await reader.head();
  const request = {
    sinceDays: CUTS * PERIOD_DAYS + HORIZON_DAYS + PERIOD_DAYS,
    renamesSince: Infinity,
    cutOffs: shape.cutOffs,
  };
  const log = head === undefined ? undefined : await readLog(reader, head, request);
  const rules = await pathRules(
    project,
    head === undefined ? [] : [...(await reader.filesAt(head)).keys()].filter(isAttributesFile),
  );
  const replay: Replay = {
    root,
    reader,
    messages: await readMessages(
      root,
      log?.commits.flatMap(({ sha, changed }) => (changed.length > 0 ? sha : [])) ?? [],
    ),
    isSource: (path) => languageOf(path) !== undefined && rules.roleOf(path) === 'source' && !rules.isExcluded(path),
    readOld: oldFileReader(repository),
  };
  return { head, replay, cuts: log ? cutsOf(log, await reader.graph(log.head)) : [] };
}

async function replayPeriod(replay: Replay, cut: Cut): Promise<Period> {
  const [files, changed] = await Promise.all([standingAt(replay, cut), laterFixes(replay, cut)]);
  const { fixes, weights } = weigh(changed, files);
  return {
    date: new Date(cut.time * 1000).toISOString().slice(0, 10),
    commit: cut.known.head,
    fixes,
    rankings: fixes >= LEAST_FIXES ? judge(files, weights) : null,
  };
}

/** Each fix weighs 1, split evenly over the functions that it changed and that existed at the cut. */
function weigh(changed: string[][], files: StandingFile[]): { fixes: number; weights: Map<string, number> } {
  const existing = new Set(files.flatMap(({ functions }) => functions.map(({ name }) => name)));
  const fixes = changed.map((names) => names.filter((name) => existing.has(name))).filter((names) => names.length > 0);
  const weights = new Map<string, number>();
  for (const names of fixes) for (const name of names) weights.set(name, (weights.get(name) ?? 0) + 1 / names.length);
  return { fixes: fixes.length, weights };
}
