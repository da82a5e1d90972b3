// Whether the built-in generator is likely to reach a target, from reading the code alone.
import { SyntaxLimitError } from '../languages/limits.ts';
import { groupBy } from '../system/collections.ts';
import { type Target, type TargetJson, targetJson } from '../targets/target.ts';
import type { ProjectView } from '../generators/generator.ts';
import { DOUBTS } from './model/doubts.ts';
import { LANGUAGES, readSource } from './languages/table.ts';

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
  if (!source) return () => `it ${LANGUAGES}`;
  const { sideEffectOf, doubtAbout } = source;
  return (target) => {
    const reach = sideEffectOf(target);
    if (reach) return `it reaches ${reach}`;
    return target.label === undefined ? doubtAbout(target) : DOUBTS.request;
  };
}
