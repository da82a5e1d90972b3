import type { Command } from 'commander';
import { assess } from '../findings/assess.ts';
import { withForecasts } from '../synthesis/forecast.ts';
import { provenanceOf } from '../indexer/provenance.ts';
import { clearingProgress, showProgress } from '../output/console.ts';
import { type TargetsDocument, renderTargets } from '../output/targets.ts';
import { detailsOf } from '../targets/detail.ts';
import { tracingObstacle } from '../targets/function-history.ts';
import { FEW_FILES, rankTargets } from '../targets/rank.ts';
import { jsonFlag, positiveInteger, projectOf, refreshFlag, snapshotOf, startFolder } from './flags.ts';
import { printResult } from './results.ts';

interface Flags {
  top?: number;
  all?: boolean;
  changed?: boolean;
  base?: string;
  refresh?: boolean;
  json?: boolean;
}

const LISTED_BY_DEFAULT = 10;

export function define(command: Command): void {
  command
    .argument('[scopes...]', 'paths, finding ids, or PATH:SYMBOL to see a function with its gaps and history')
    .option('--top <n>', `list this many (default: ${LISTED_BY_DEFAULT})`, positiveInteger)
    .option('--all', 'list every target, and all that is set aside')
    .option('--changed', 'only functions changed on this branch or in the working tree')
    .option('--base <ref>', 'only functions changed since HEAD parted from this commit')
    .addOption(refreshFlag())
    .addOption(jsonFlag())
    .action((scopes: string[], flags: Flags) => run(command, scopes, flags));
}

async function run(command: Command, scopes: string[], flags: Flags): Promise<void> {
  const project = projectOf(command);
  const snapshot = await snapshotOf(project, flags);
  const top = flags.top ?? (flags.all || flags.json ? Infinity : LISTED_BY_DEFAULT);
  showProgress('Following functions through history');
  const options = { ...flags, top, scopes, countUpTo: flags.json ? Infinity : FEW_FILES, folder: startFolder(command) };
  const ranking = await clearingProgress(rankTargets(project, snapshot, assess(project, snapshot), options));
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
  const narrowing = [
    scopes.length > 0 && `in ${scopes.join(', ')}`,
    (flags.changed || flags.base) && 'that you changed',
  ];
  const narrowedTo = narrowing.filter(Boolean).join(' ') || undefined;
  printResult(flags, document, (_, palette) =>
    renderTargets(document, { top, narrowedTo, whole: ranking.whole }, palette),
  );
}
