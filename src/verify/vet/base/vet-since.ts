import type { Project } from '../../../config/project.ts';
import { startOfWork } from '../../../history/functions/since.ts';
import { languageOf } from '../../../languages/table.ts';
import { entriesOf, holdsExpectedOutput } from '../../../languages/test-data.ts';
import { type FilePair, compareFiles } from '../compare.ts';
import { type Concern, reportOf } from '../edit.ts';
import { readPair, snapshotReport } from '../read-pair.ts';
import { type VetReport, type VetResult, resultOf } from '../report.ts';
import { type ChangedTree, type TreeChange, treeSince } from './changes.ts';
import { codeChanges } from './code-under-test.ts';
import { excuser } from './excuses.ts';
import { testChanges } from './test-changes.ts';
import { isVouchedFor, waivers } from './waivers.ts';

export interface VetSinceResult extends VetResult {
  waived: VetReport[];
  base: string;
  files: number;
}

/** Judges every test that the working tree has changed since it parted from `ref`. */
export async function vetSince(project: Project, ref: string): Promise<VetSinceResult> {
  const base = await startOfWork(project.repository.root, ref);
  const tree = await treeSince(project, base);
  const tests = testChanges(tree.changes);
  const snapshots = tree.changes.filter(
    (change) => !tests.some(({ path }) => path === change.path) && isEditedSnapshot(change),
  );
  const reports = snapshots.map(snapshotReport);
  const files = new Map<FilePair, TreeChange>();
  const vouched: VetReport[] = [];
  for (const change of tests) {
    const pair = await readPair(change, change.role === 'source' && change.formerRole === 'source');
    if (!('report' in pair)) files.set(pair, change);
    else if (couldWeaken(change)) (isVouchedFor(change, tree.changes) ? vouched : reports).push(pair);
  }
  const concerns = await judge(files, tree);
  const isWaived = waivers([...files.keys()]);
  const waived = resultOf([...vouched, ...concerns.filter(isWaived).map(reportOf)]).reports;
  reports.push(...concerns.filter((concern) => !isWaived(concern)).map(reportOf));
  return { ...resultOf(reports), waived, base, files: tests.length + snapshots.length };
}

async function judge(files: Map<FilePair, TreeChange>, tree: ChangedTree): Promise<Concern[]> {
  const pairs = [...files.keys()];
  const concerns = compareFiles(pairs, undefined);
  if (!concerns.some(isRejection)) return concerns;
  const [excuse, codeOf] = [excuser(pairs, concerns, tree), await codeChanges(tree)];
  const judged: Concern[] = [];
  for (const [{ was, now }, change] of files) {
    const own = concerns.filter(({ edit }) => [was.code, now.code].includes(edit.was.code));
    const code = own.some(isRejection) ? await codeOf(change) : undefined;
    judged.push(...own.flatMap((concern) => excuse(concern, code) ?? []));
  }
  return judged;
}

/** A new file can focus or skip the tests of others, but heal knows how only in the languages that it reads. */
function couldWeaken({ path, before, after }: TreeChange): boolean {
  return before !== after && (before !== undefined || languageOf(path) !== undefined);
}

function isRejection({ verdict }: Concern): boolean {
  return verdict === 'reject';
}

/** A new snapshot, or a new entry in one, comes with a new test. */
function isEditedSnapshot({ path, role, before, after }: TreeChange): boolean {
  if (role !== 'test' || before === undefined || after === undefined || !holdsExpectedOutput(path)) return false;

  const kept = new Set(entriesOf(path, after));
  return entriesOf(path, before).some((entry) => !kept.has(entry));
}
