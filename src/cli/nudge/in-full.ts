import type { Project } from '../../config/project.ts';
import { countsIn, ledgerOf } from '../../findings/ledger.ts';
import type { Effort } from '../../indexer/effort.ts';
import { changedByHead } from '../../indexer/snapshot.ts';
import { takeQuickSnapshot } from '../../indexer/take-snapshot.ts';
import type { Nudge } from '../../output/nudge.ts';
import { brokenRunsBehind } from '../../store/last-run.ts';
import { justChangedGap } from '../../targets/just-changed.ts';
import { saveLedger } from './ledger-cache.ts';

/** The nudge from a whole snapshot. It leaves the ledger that the next ones go on from. */
export async function nudgeInFull(project: Project, effort: Effort): Promise<Nudge> {
  const snapshot = await takeQuickSnapshot(project, effort);
  // git works out the commit's patch while the findings are counted.
  const finding = justChangedGap(project, snapshot, changedByHead(snapshot));
  const context = { config: project.config, snapshot };
  const ledger = ledgerOf(context);
  saveLedger(project, snapshot, ledger);
  const { signature, found } = snapshot.reports;
  const broken = brokenRunsBehind(signature, snapshot.lastRun);
  return { counts: countsIn(context, ledger), reports: found, broken, changedGap: await finding };
}
