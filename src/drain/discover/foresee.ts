// What can be said of the targets without a run of the suite.
import type { Snapshot } from '../../indexer/snapshot.ts';
import { takeSnapshot } from '../../indexer/take-snapshot.ts';
import type { TargetReport } from '../../output/tests-document.ts';
import { HealError } from '../../system/errors.ts';
import type { Scope } from '../../targets/scope.ts';
import { targetName } from '../../targets/target.ts';
import { conclude, reportFor } from '../assignment.ts';
import type { Session } from '../context.ts';
import { wishesOf } from '../choose/wishes.ts';
import type { Discovery } from './discover.ts';

/** The reports of the named functions, if nothing else is asked for and the generator declines them all. */
export async function declinedBeforehand(session: Session, { suites, scoped }: Discovery): Promise<TargetReport[]> {
  const { project, request, generator } = session;
  if (!scoped || request.dryRun || request.resume) return [];
  const { snapshot, scopes } = scoped;
  const reasons = new Map<string, { file: string; reason: string }>();
  for (const scope of scopes) {
    const lines = await linesOf(scope, snapshot);
    const reason = lines && (await generator.declines?.({ file: scope.path, lines }, { project, snapshot }));
    if (reason === undefined) return [];
    reasons.set(targetName(scope.path, scope.symbols?.[0] ?? null), { file: scope.path, reason });
  }
  const { targets } = await wishesOf(session, snapshot);
  const reports = [...reasons].map(([name, { file, reason }]) => {
    const unmeasured = { target: name, file, rank: null, why: [], uncovered_lines: [] };
    const report = reportFor(targets.find(({ target }) => target === name) ?? unmeasured, suites.suiteOf(file));
    conclude(report, 'cannot_test', reason);
    return report;
  });
  return reports.sort((a, b) => (a.rank ?? Infinity) - (b.rank ?? Infinity));
}

/** The targets that were asked for, by the coverage reports that were there before. Without any, none is known. */
export async function lastKnownTargets(session: Session, { suites, unwritten }: Discovery): Promise<TargetReport[]> {
  if (unwritten) return unwritten.map(({ report }) => report);
  try {
    const { asked, isOurs } = await wishesOf(session, await takeSnapshot(session.project));
    return asked.filter(isOurs).map((target) => reportFor(target, suites.suiteOf(target.test_file)));
  } catch (error) {
    if (error instanceof HealError && error.code === 'no_such_finding') return [];
    throw error;
  }
}

async function linesOf({ path, symbols }: Scope, snapshot: Snapshot): Promise<[number, number] | undefined> {
  const file = symbols?.length === 1 ? snapshot.fileAt(path) : undefined;
  const [outline] = file ? await snapshot.outlinesOf([file]) : [];
  const named = outline?.functions.find(({ symbol }) => symbol === symbols?.[0]);
  return named && [named.start, named.end];
}
