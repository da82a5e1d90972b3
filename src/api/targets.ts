import { assess } from '../findings/assess.ts';
import { provenanceOf } from '../indexer/provenance.ts';
import type { TargetsDocument } from '../output/targets.ts';
import { withForecasts } from '../synthesis/forecast.ts';
import { detailsOf } from '../targets/detail.ts';
import { tracingObstacle } from '../targets/function-history.ts';
import { FEW_FILES, rankTargets } from '../targets/rank.ts';
import { type ApiCall, projectOf, runCall, snapshotOf } from './call.ts';

export interface TargetsInput {
  /** Paths, finding ids or PATH:SYMBOL. */
  scopes?: string[];
  /** Unset means all. */
  top?: number;
  changed?: boolean;
  base?: string;
  refresh?: boolean;
}

interface Listing {
  document: TargetsDocument;
  /** False when some files were not looked into, so that `total` and `set_aside` fall short. */
  whole: boolean;
}

export async function targets(given: ApiCall, input: TargetsInput = {}): Promise<TargetsDocument> {
  return (await runCall(given, (call) => list(call, input, Infinity))).document;
}

/** The same targets, sooner in a large repository. */
export function firstTargets(given: ApiCall, input: TargetsInput): Promise<Listing> {
  return runCall(given, (call) => list(call, input, FEW_FILES));
}

async function list(call: ApiCall, input: TargetsInput, countUpTo: number): Promise<Listing> {
  const { scopes = [], top = Infinity, changed, base, refresh } = input;
  const project = projectOf(call);
  const snapshot = await snapshotOf(call, project, refresh);
  call.reporter.step('Following functions through history');
  const options = { scopes, top, changed, base, countUpTo, folder: call.folder };
  const ranking = await rankTargets(project, snapshot, assess(project, snapshot), options);
  const provenance = provenanceOf(project, snapshot);
  const obstacle = tracingObstacle(project.repository, snapshot.reader);
  if (obstacle) provenance.limits.push({ file: '.', reason: `${obstacle}, so functions have no commits of their own` });
  const document: TargetsDocument = {
    version: 1,
    targets: await withForecasts(ranking.targets, { project, snapshot }),
    total: ranking.total,
    set_aside: ranking.set_aside,
    functions: await detailsOf(project, snapshot, ranking.scopes),
    ...provenance,
  };
  return { document, whole: ranking.whole };
}
