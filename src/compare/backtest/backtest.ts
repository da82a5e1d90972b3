// Replays the past: ranks the functions as they stood at each cut, and counts where the next fixes landed.
import type { Project } from '../../config/project.ts';
import { shapeOf } from '../../history/clone.ts';
import { sumBy } from '../../system/collections.ts';
import type { Cut } from './cuts.ts';
import { laterFixes } from './later-fixes.ts';
import { type Caught, type RankingName, judge, perRanking } from './rankings.ts';
import { type Replay, openReplay } from './replay.ts';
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
  const replay = await openReplay(project);
  const { head, cuts } = replay;
  const periods: Period[] = [];
  for (const cut of cuts) {
    onProgress(`Replaying period ${periods.length + 1} of ${cuts.length}`);
    periods.push(await replayPeriod(replay, cut));
  }
  const judged = periods.flatMap(({ rankings }) => rankings ?? []);
  const mean = (name: RankingName, budget: keyof Caught): number =>
    sumBy(judged, (rankings) => rankings[name][budget]) / judged.length;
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
