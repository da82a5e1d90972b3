// What can be said of the targets without a run of the suite.
import type { Snapshot } from '../../indexer/snapshot.ts';
import { takeSnapshot } from '../../indexer/take-snapshot.ts';
import { undefinedOn } from '../../system/errors.ts';
import type { Scope } from '../../targets/scope.ts';
import { targetName } from '../../targets/target.ts';
import type { DrainContext } from '../context.ts';
import type { Discovery } from '../discover/discover.ts';
import type { TargetResult } from '../results.ts';
import { untried } from '../task.ts';
import { shortlistOf } from './shortlist.ts';

/** The named functions, if nothing else is asked for and the generator declines them all. */
export async function declinedBeforehand(
  context: DrainContext,
  { suites, scoped }: Discovery,
): Promise<TargetResult[]> {
  const { project, request, generator } = context;
  if (!scoped || request.dryRun || request.resume) return [];
  const { snapshot, scopes } = scoped;
  const reasons = new Map<string, { file: string; symbol: string | null; reason: string }>();
  for (const scope of scopes) {
    const lines = await linesOf(scope, snapshot);
    const reason = lines && (await generator.declines?.({ file: scope.path, lines }, { project, snapshot }));
    if (reason === undefined) return [];
    const symbol = scope.symbols?.[0] ?? null;
    reasons.set(targetName(scope.path, symbol), { file: scope.path, symbol, reason });
  }
  const { targets } = await shortlistOf(context, snapshot);
  const results = [...reasons].map(([name, { file, symbol, reason }]): TargetResult => {
    const unmeasured = { target: name, file, symbol, rank: null, why: [], gaps: [] };
    const result = untried(targets.find(({ target }) => target === name) ?? unmeasured, suites.suiteOf(file));
    return { ...result, stop: { reason: 'cannot_test', detail: reason } };
  });
  return results.sort((a, b) => (a.target.rank ?? Infinity) - (b.target.rank ?? Infinity));
}

/** The targets that were asked for, by the coverage reports that were there before. Without any, none is known. */
export async function lastKnownTargets(
  context: DrainContext,
  { suites, unwritten }: Discovery,
): Promise<TargetResult[]> {
  if (unwritten) return unwritten;
  const shortlist = await shortlistOf(context, await takeSnapshot(context.project)).catch(
    undefinedOn('no_such_finding'),
  );
  const ours = shortlist?.asked.filter((target) => shortlist.isOurs(target)) ?? [];
  return ours.map((target) => untried(target, suites.suiteOf(target.test_file)));
}

async function linesOf({ path, symbols }: Scope, snapshot: Snapshot): Promise<[number, number] | undefined> {
  const file = symbols?.length === 1 ? snapshot.fileAt(path) : undefined;
  const [outline] = file ? await snapshot.outlinesOf([file]) : [];
  const named = outline?.functions.find(({ symbol }) => symbol === symbols?.[0]);
  return named && [named.start, named.end];
}
