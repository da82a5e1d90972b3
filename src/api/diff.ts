import path from 'node:path';
import type { CheckOptions } from '../compare/diff/checks.ts';
import { diffAgainst } from '../compare/diff/diff.ts';
import type { DiffDocument } from '../compare/diff/document.ts';
import { TimeBudget } from '../system/time-budget.ts';
import { type ApiCall, runInProject, snapshotOf } from './call.ts';

export interface DiffInput extends CheckOptions {
  /** Compares with where HEAD parted from this, or from the default branch. */
  ref?: string;
  /** The base's coverage reports. */
  baseCoverage?: string[];
  hideAccepted?: boolean;
  /** A repository path. Only there are changed lines counted, and behaviour compared. */
  within?: string;
  /** Also runs the changed functions of both sides on the same inputs, confined. */
  behaviour?: boolean;
  /** In seconds, for that. */
  timeBudget?: number;
  unconfined?: boolean;
}

export function diff(given: ApiCall, { ref, baseCoverage = [], ...checks }: DiffInput = {}): Promise<DiffDocument> {
  return runInProject(given, async (call, project) => {
    const baseReports = baseCoverage.map((file) => path.resolve(call.folder, file));
    const { signal } = new TimeBudget(checks.timeBudget);
    const snapshot = await snapshotOf(call, project);
    const document = await diffAgainst(project, snapshot, { ...checks, ref, baseReports });
    if (!checks.behaviour) return document;
    const [{ behaviourSince }, { ownWorkshop }, { surveyOf }] = await Promise.all([
      import('../compare/behaviour/behaviour.ts'),
      import('../verify/mutation/workshop.ts'),
      import('./survey.ts'),
    ]);
    const survey = await surveyOf(call, project, snapshot, []);
    const inWorkshop = ownWorkshop(survey, { unconfined: checks.unconfined, signal, warn: call.reporter.warn });
    const { changes, searches } = await behaviourSince(survey, document.from_sha, inWorkshop, checks.within);
    return { ...document, behaviour_changes: changes, behaviour_searches: searches };
  });
}
