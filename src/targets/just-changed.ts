// The functions of HEAD's commit that most need a test. A commit waits for this, so it follows no history.
import type { Project } from '../config/project.ts';
import type { FileCoverage } from '../coverage/file-coverage.ts';
import { marksById } from '../findings/marks.ts';
import type { Revision } from '../indexer/revisions.ts';
import { type IndexedFile, type QuickSnapshot, isStale } from '../indexer/snapshot.ts';
import { ownName } from '../languages/symbols.ts';
import type { Traits } from '../languages/traits/find-traits.ts';
import { stemOf } from '../languages/paths/segments.ts';
import { findingId } from '../store/marks.ts';
import { memoize } from '../system/collections.ts';
import { type EditedFunction, editedFunctions } from './edited-functions.ts';
import { UNMEASURED, coverageByFunction, gapLines, measuredBody, placedCoverage, withoutForeign } from './gaps.ts';
import { ownersOf } from './own-lines.ts';
import { reasonToSetAside } from './set-aside.ts';
import { linesOnDisk } from './source.ts';
import { targetName } from './target.ts';
import { traitsReader } from './traits.ts';

export interface Named {
  target: string;
  name: string;
  isNew: boolean;
}

export interface JustChanged {
  /** The one with the largest measured gap. `lines` never run or have an untaken branch. */
  gap?: Named & { lines: number; stale: boolean };
  /** One that is unmeasured, and that no test is known to reach. `others` are more of its kind in its file. */
  unreached?: Named & { others: string[] };
}

interface Changed extends EditedFunction {
  coverage: FileCoverage;
  isMeasured: boolean;
}

const MOST_FILES = 6;
const MOST_SEARCHED = 12;

export async function justChanged(
  project: Project,
  snapshot: QuickSnapshot,
  revisions: Revision[],
): Promise<JustChanged> {
  const { repository, config } = project;
  const accepted = marksById({ config, snapshot }, snapshot.acceptances);
  const linesOf = memoize((path: string) => linesOnDisk(repository.root, path));
  const edits = editedFunctions(revisions, snapshot, linesOf);
  const largest = edits
    .filter(({ file }) => !accepted.has(findingId({ metric: 'coverage_pct', file: file.path })))
    .slice(0, MOST_FILES);
  const measuring = largest.map(async ({ file, revision, all, edited }): Promise<Changed[]> => {
    const wasMeasuredBefore = isStale(file) && file.measuredContentId === revision.before?.file.contentId;
    const placed = await placedCoverage(
      repository.root,
      snapshot,
      file,
      wasMeasuredBefore ? revision.hunks : undefined,
    );
    if (!placed) return [];
    const coverageOf = coverageByFunction(placed, ownersOf(all));
    return edited.map((one) => ({
      ...one,
      coverage: coverageOf(one.fn),
      isMeasured: measuredBody(placed, one.outermost) !== undefined,
    }));
  });
  const changed = (await Promise.all(measuring)).flat();

  const reader = traitsReader(repository);
  const traitsOf = memoize((file: IndexedFile) => reader.of(file, edits.find((edit) => edit.file === file)?.all ?? []));
  const tests = revisions.flatMap(({ after }) => (after?.file.role === 'test' ? after.file.path : []));
  // The report knows nothing of a test that came with the change.
  const mayBeTestedNow = ({ file, fn }: Changed): boolean =>
    isStale(file) &&
    tests.some((test) =>
      [test, ...linesOf(test)].some((text) => text.includes(stemOf(file.path)) || text.includes(ownName(fn.symbol))),
    );

  const unmeasured = changed
    .filter(({ isMeasured, fn, outermost }) => !isMeasured && fn === outermost)
    .sort(
      (a, b) =>
        Number(b.isNew) - Number(a.isNew) || b.fn.ccn - a.fn.ccn || b.fn.end - b.fn.start - (a.fn.end - a.fn.start),
    )
    .slice(0, MOST_SEARCHED);
  const commit = {
    paths: revisions.flatMap(({ after }) => after?.file.path ?? []),
    changesTests: tests.length > 0,
    isNew: ({ file, fn }: Pick<Changed, 'file' | 'fn'>) =>
      edits.some(({ edited }) =>
        edited.some((one) => one.isNew && one.file.path === file.path && one.fn.symbol === fn.symbol),
      ),
  };
  const searching =
    unmeasured.length > 0 ? (await import('./reach.ts')).unreached(project, snapshot, commit, unmeasured) : [];
  const [gap, unreached] = await Promise.all([
    largestGap(
      changed.filter((one) => one.isMeasured && !mayBeTestedNow(one)),
      traitsOf,
    ),
    Promise.resolve(searching).then((found) => firstWorthATest(found, traitsOf)),
  ]);
  return { gap, unreached };
}

type TraitsOf = (file: IndexedFile) => Promise<Traits>;

async function largestGap(changed: Changed[], traitsOf: TraitsOf): Promise<JustChanged['gap']> {
  const sizeOf = ({ coverage }: Changed): number => gapLines(coverage).length;
  for (const one of changed.filter(sizeOf).sort((a, b) => sizeOf(b) - sizeOf(a))) {
    const traits = await traitsOf(one.file);
    if (reasonToSetAside(one.fn.symbol, one.coverage, traits)) continue;
    const lines = gapLines(withoutForeign(one.coverage, traits.foreign)).length;
    return { ...named(one), lines, stale: isStale(one.file) };
  }
  return undefined;
}

async function firstWorthATest(found: Changed[], traitsOf: TraitsOf): Promise<JustChanged['unreached']> {
  for (const file of new Set(found.map((one) => one.file))) {
    const traits = await traitsOf(file);
    const [first, ...others] = found
      .filter((one) => one.file === file)
      .filter(({ fn }) => !reasonToSetAside(fn.symbol, { ...UNMEASURED, missedLines: [fn.end] }, traits))
      .map(named);
    if (first) return { ...first, others: others.map(({ name }) => name) };
  }
  return undefined;
}

function named({ file, fn, isNew }: Changed): Named {
  return { target: targetName(file.path, fn.symbol), name: fn.label ?? fn.symbol, isNew };
}
