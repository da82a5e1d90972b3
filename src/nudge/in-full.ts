import type { Project } from '../config/project.ts';
import { countsIn, ledgerOf } from '../findings/ledger.ts';
import type { Shift } from '../findings/shifts.ts';
import type { Effort } from '../indexer/effort.ts';
import { readCodePatches } from '../indexer/revisions.ts';
import { takeQuickSnapshot } from '../indexer/take-snapshot.ts';
import type { Nudge } from '../output/nudge.ts';
import { brokenRunsBehind } from '../store/last-run.ts';
import { undefinedOnHealError } from '../system/errors.ts';
import { git, splitFields } from '../system/git.ts';
import { coverageShifts } from './coverage-shifts.ts';
import { saveLedger } from './ledger-cache.ts';
import { newsOf } from './this-commit.ts';

/** The nudge from a whole snapshot. It leaves the ledger that the next ones go on from. */
export async function nudgeInFull(project: Project, effort: Effort): Promise<Nudge> {
  const snapshot = await takeQuickSnapshot(project, effort);
  const { root } = project.repository;
  const head = snapshot.history.head?.sha ?? '';
  const changedByHead = head ? await pathsOf(root, head) : [];
  // git works out the commit's patch while the findings are counted.
  const patches = readCodePatches(root, head, changedByHead);
  const context = { config: project.config, snapshot };
  const ledger = ledgerOf(context);
  const measured = unlessDamaged(() => coverageShifts(project, snapshot, ledger, changedByHead));
  saveLedger(project, snapshot, ledger, changedByHead);
  const { signature, found } = snapshot.reports;
  const broken = brokenRunsBehind(signature, snapshot.lastRun);
  const news = await newsOf(project, snapshot, patches);
  return { counts: countsIn(context, ledger), reports: found, broken, ...news, shifts: [...news.shifts, ...measured] };
}

/** None for a merge, whose work was nudged about where it was done. */
async function pathsOf(root: string, commit: string): Promise<string[]> {
  const args = ['diff-tree', '--root', '-r', '-z', '--name-only', '--no-commit-id', '--no-renames', commit];
  return splitFields((await git(root, args).catch(undefinedOnHealError)) ?? '');
}

/** A damaged ledger has nothing to compare with, and is about to be replaced. */
function unlessDamaged(compare: () => Shift[]): Shift[] {
  try {
    return compare();
  } catch {
    return [];
  }
}
