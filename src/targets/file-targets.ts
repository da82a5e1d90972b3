// In: one studied file. Out: its functions that have a gap or outran their tests, each scored, or else the file itself.
import type { FileCoverage } from '../coverage/file-coverage.ts';
import type { Finding } from '../findings/finding.ts';
import { coveragePercent } from '../findings/metrics/coverage.ts';
import { type Snapshot, commitCount, isStale } from '../indexer/snapshot.ts';
import type { FunctionOutline } from '../languages/outline.ts';
import { languageOf } from '../languages/table.ts';
import { groupBy } from '../system/collections.ts';
import { describeWindow } from '../system/wording.ts';
import type { Folding } from './closures.ts';
import type { PastCommit } from './function-history.ts';
import { UNMEASURED, coverageByFunction, gapLines, gapShare, gapsIn, hasGap, withoutForeign } from './gaps.ts';
import { ownersOf } from './own-lines.ts';
import { type Grounds, reasonsFor } from './reasons.ts';
import type { RiskModel } from './risk.ts';
import { scoreOf, shareWith } from './score.ts';
import { reasonToSetAside } from './set-aside.ts';
import { withSizes } from './size.ts';
import type { Study } from './study.ts';
import { type Gap, type Reason, type Target, targetName } from './target.ts';
import type { Unnoticed } from './unnoticed.ts';

export interface FileContext {
  snapshot: Snapshot;
  /** The file's own. */
  findings: Finding[];
  risk: RiskModel;
  unnoticed: Unnoticed;
  windowDays: number;
  /** The commits in the window, each with its place in it. */
  window: Map<string, number>;
}

export interface Candidate {
  target: Omit<Target, 'rank' | 'test_file'>;
  /** Why it is not worth a test. */
  aside: string | undefined;
}

export function candidatesIn(study: Study & Folding, context: FileContext): Candidate[] {
  const { file, functions, coverage, traits, history } = study;
  if (functions.length === 0 || !coverage) return wholeFile(study, context);
  const owners = ownersOf(functions);
  const coverageOf = coverageByFunction(coverage, owners);
  const unnoticed = groupBy(context.unnoticed.gapsIn(file, study.parts, study.source), ({ line }) => owners[line]);
  const sized = withSizes(study.parts, study.source).map((fn) => ({
    ...fn,
    commits: history.functions.get(fn.symbol)?.commits ?? [],
  }));
  const risks = study.totalsOf(context.risk.ofFunctions(file, sized));
  return functions.flatMap((fn, position) => {
    const measured = coverageOf(fn);
    const { commits = [], uncommitted = false } = history.functions.get(fn.symbol) ?? {};
    const reachable = withoutForeign(measured, traits.foreign);
    const gaps = besideCoverage(unnoticed.get(fn) ?? [], measured, traits.foreign);
    const grounds = {
      ...gather(study, context, fn.symbol, gapLines(reachable).length > 0 ? reachable : measured, commits),
      gaps,
    };
    if (gapLines(measured).length + grounds.sinceTests.length + gaps.length === 0) return [];
    const why = reasonsFor({ ...grounds, uncommitted });
    const lines = measured.hitLines.length + measured.missedLines.length || fn.end - fn.start + 1;
    const share = shareWith(Math.min(gapShare(grounds.coverage), gapShare(measured)), gaps, lines);
    const target = toTarget(study, fn, grounds, why, scoreOf(risks[position] ?? 0, share, why));
    const aside = acceptance(grounds, context) ?? reasonToSetAside(fn.symbol, measured, traits);
    // However slight a function looks, it has had a fault.
    return [{ target, aside: gaps.some(({ kind }) => kind === 'fix') ? undefined : aside }];
  });
}

/** A condition on a line that never runs, or that no test could reach here, says nothing more. */
function besideCoverage(gaps: Gap[], { missedLines }: FileCoverage, foreign: Study['traits']['foreign']): Gap[] {
  const isForeign = (line: number): boolean =>
    foreign.some(({ start, end, choice }) => choice === line || (start <= line && line <= end));
  return gaps.filter(({ kind, line }) => kind === 'fix' || !(missedLines.includes(line) || isForeign(line)));
}

export function isDrift({ metric }: Finding): boolean {
  return metric === 'change_coupling.drift';
}

function wholeFile(study: Study, context: FileContext): Candidate[] {
  const { file, coverage, history, functions } = study;
  // The file stands in when nothing tells which function has the gap. With one function there is no choice to make.
  const only = functions.length === 1 ? functions[0] : undefined;
  const { commits } = history.functions.get(only?.symbol ?? '') ?? history;
  const grounds = gather(study, context, only?.symbol ?? file.path, coverage ?? UNMEASURED, commits);
  if (!hasGap(file) && grounds.sinceTests.length === 0) return [];
  const why = reasonsFor(grounds);
  const { lines_found = 0, lines_hit = 0 } = file.coverage ?? {};
  if (hasGap(file) && !why.some(({ signal }) => signal === 'branches')) {
    why.push({ signal: 'branches', text: 'It had untested paths when it was measured, and has changed since' });
  }
  const share = coverage ? gapShare(coverage) : 1 - lines_hit / Math.max(1, lines_found);
  const score = scoreOf(context.risk.ofFile(file), share, why);
  const aside = acceptance(grounds, context) ?? withoutFunctions(study);
  return [{ target: toTarget(study, only, grounds, why, score), aside }];
}

function withoutFunctions({ file, functions }: Study): string | undefined {
  if (functions.length > 0 || !languageOf(file.path) || file.limit !== undefined) return undefined;
  if (languageOf(file.path)?.hasMarkup) return 'It is a component with no functions in its scripts';
  return file.hasCode ? 'It has no functions, only code that runs on loading' : 'It holds only re-exports or types';
}

function gather(
  study: Study,
  context: FileContext,
  name: string,
  coverage: FileCoverage,
  commits: PastCommit[],
): Grounds {
  const { snapshot, findings, window, windowDays } = context;
  const drift = findings.find((finding) => isDrift(finding) && !finding.accepted);
  const moves = drift?.locations.map(({ file }) => snapshot.history.byPath.get(file)?.at(-1) ?? -1) ?? [Infinity];
  const isHot = findings.some(({ family, hotspot }) => family === 'test' && hotspot);
  return {
    name,
    path: study.file.path,
    source: study.source,
    idleTests: study.idleTests,
    coverage,
    errorPaths: study.traits.errorPaths,
    gaps: [],
    commits,
    inWindow: commits.filter(({ sha }) => window.has(sha)),
    sinceTests: commits.filter(({ sha }) => (window.get(sha) ?? -1) > Math.max(...moves)),
    uncommitted: false,
    window: describeWindow(windowDays, snapshot.history.head?.time),
    drift,
    hotspot: isHot
      ? { commits: commitCount(snapshot, study.file), percent: coveragePercent(study.file) ?? 0 }
      : undefined,
  };
}

/** Accepting a file's coverage says nothing about its drift. */
function acceptance({ sinceTests }: Grounds, { findings }: FileContext): string | undefined {
  const accepted = findings.find(({ metric, accepted }) => metric === 'coverage_pct' && accepted);
  return accepted && sinceTests.length === 0
    ? `Its file's coverage is accepted: ${accepted.accepted_reason}`
    : undefined;
}

function toTarget(
  { file, source }: Study,
  fn: FunctionOutline | undefined,
  { coverage, inWindow, gaps }: Grounds,
  why: Reason[],
  score: number,
): Candidate['target'] {
  return {
    target: targetName(file.path, fn?.symbol ?? null),
    file: file.path,
    symbol: fn?.symbol ?? null,
    ...(fn?.label && { label: fn.label }),
    lines: [fn?.start ?? 1, fn?.end ?? (file.lineCount || source.length)],
    score,
    commits: inWindow.length,
    gaps: [...gapsIn(coverage), ...gaps],
    stale: isStale(file),
    why,
  };
}
