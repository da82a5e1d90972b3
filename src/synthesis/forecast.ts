// Whether the built-in generator is likely to reach a target, from reading the code and its coverage alone.
import { SyntaxLimitError } from '../languages/limits.ts';
import { groupBy } from '../system/collections.ts';
import { measuredBody, placedCoverage } from '../targets/gaps.ts';
import { type Target, type TargetJson, targetJson } from '../targets/target.ts';
import type { ProjectView } from '../generators/generator.ts';
import { DOUBTS, LASTING_DOUBTS } from './model/doubts.ts';
import { hasTests, readSource, whyNoPart } from './languages/table.ts';

export interface Forecast {
  /** A guess that runs no code. It plays no part in the rank. */
  likely: boolean;
  /** Why not, as a clause: "it reaches the network". */
  reason?: string;
}

export interface ForecastTarget extends TargetJson {
  /** Whether the built-in generator is likely to reach it. */
  builtin: Forecast;
}

export async function withForecasts(targets: Target[], view: ProjectView): Promise<ForecastTarget[]> {
  const reasons = new Map<Target, string | undefined>();
  for (const [file, own] of groupBy(targets, (target) => target.file)) {
    try {
      const obstacleTo = await obstaclesIn(file, view);
      for (const target of own) reasons.set(target, obstacleTo(target));
    } catch (error) {
      if (!(error instanceof SyntaxLimitError)) throw error;
      for (const target of own) reasons.set(target, 'its file cannot be read');
    }
  }
  return targets.map((target) => {
    const reason = reasons.get(target);
    return { ...targetJson(target), builtin: reason === undefined ? { likely: true } : { likely: false, reason } };
  });
}

async function obstaclesIn(file: string, view: ProjectView): Promise<(target: Target) => string | undefined> {
  const source = await readSource(view.project.repository.root, file, view);
  if (!source) return () => `it ${whyNoPart(file)}`;
  const { sideEffectOf, doubtAbout } = source;
  const { snapshot } = view;
  const hasSeeds = hasTests(source, view);
  const indexed = hasSeeds ? snapshot.fileAt(file) : undefined;
  const coverage = indexed && (await placedCoverage(view.project.repository.root, snapshot, indexed));
  const hasOwnTests = hasSeeds && (snapshot.testsOf(file).length > 0 || snapshot.testsUsing(file).length > 0);
  return (target) => {
    const [start, end] = target.lines;
    // A test that runs a part of it has the whole setting that it needs.
    if (coverage && measuredBody(coverage, { start, end }) === 'ran') return undefined;
    const reach = sideEffectOf(target);
    const obstacles = [
      reach && `it reaches ${reach}`,
      target.label === undefined ? doubtAbout(target) : DOUBTS.request,
    ];
    return obstacles.find((each) => each !== undefined && (!hasOwnTests || LASTING_DOUBTS.has(each)));
  };
}
