// Finds the targets of a scope, best first. Every command that lists targets gets them here.
import type { Project } from '../config/project.ts';
import type { Finding } from '../findings/finding.ts';
import type { IndexedFile, Snapshot } from '../indexer/snapshot.ts';
import { memoize } from '../system/collections.ts';
import { highestFirst } from './ceiling.ts';
import { type Examiner, examinerOf } from './examiner.ts';
import { type Candidate, isDrift } from './file-targets.ts';
import { hasGap } from './gaps.ts';
import { type Order, inOrder } from './order.ts';
import type { Scope } from './scope.ts';
import { type SelectionOptions, select } from './selection.ts';
import { suggesterOf } from './suggester.ts';
import type { SetAside, Target } from './target.ts';
import { readUnnoticedGaps } from './unnoticed.ts';

export interface RankOptions extends SelectionOptions {
  /** At most this many targets. Unset means all. They are the start of the whole list, however few files are read. */
  top?: number;
  /** Where no more files than this have gaps, all are looked into, so that `total` and `set_aside` are whole. */
  countUpTo?: number;
}

/** A `countUpTo` that costs about a second, with nothing cached. */
export const FEW_FILES = 400;

export interface Ranking {
  /** Best first. */
  targets: Target[];
  set_aside: SetAside[];
  /** How many targets were found, before `top`. */
  total: number;
  /** False when some files were not looked into. */
  whole: boolean;
  /** What the typed scopes turned out to mean. */
  scopes: Scope[];
}

export async function rankTargets(
  project: Project,
  snapshot: Snapshot,
  findings: Finding[],
  options: RankOptions = {},
): Promise<Ranking> {
  const { top = Infinity, countUpTo = 0 } = options;
  const selection = await select(project.repository.root, snapshot, findings, options);
  const drifting = new Set(findings.filter(isDrift).map(({ location }) => location.file));
  const unnoticed = await readUnnoticedGaps(project.repository, snapshot);
  const files = snapshot.files.filter(
    (file) => (hasGap(file) || drifting.has(file.path) || unnoticed.has(file)) && selection.hasFile(file.path),
  );
  if (files.length === 0) return { targets: [], set_aside: [], total: 0, whole: true, scopes: selection.scopes };

  const examiner = examinerOf(project, snapshot, selection, findings, unnoticed);
  const { found, examined } =
    files.length <= Math.max(top, countUpTo)
      ? { found: await examiner.examine(files), examined: files.length }
      : await examineBestFirst(
          files.filter((file) => !selection.isAside(file)),
          examiner,
          top,
        );
  const { ordered } = orderOf(found);
  const testFileOf = testFileFinder(snapshot);
  return {
    targets: ordered
      .slice(0, top)
      .map((target, at) => ({ ...target, rank: at + 1, test_file: testFileOf(target.file) })),
    set_aside: found.flatMap(({ target, aside }) =>
      aside === undefined ? [] : [{ target: target.target, reason: aside }],
    ),
    total: ordered.length,
    whole: examined === files.length,
    scopes: selection.scopes,
  };
}

function orderOf(found: Candidate[]): Order<Candidate['target']> {
  return inOrder(found.flatMap(({ target, aside }) => (aside === undefined ? [target] : [])));
}

const FIRST_SPARE_FILES = 20;

/** Each round starts git a few times, so the rounds grow quickly. */
async function examineBestFirst(
  files: IndexedFile[],
  examiner: Examiner,
  top: number,
): Promise<{ found: Candidate[]; examined: number }> {
  const take = highestFirst(files, await examiner.ceilings(files));
  let found: Candidate[] = [];
  let examined = 0;
  for (let count = top + FIRST_SPARE_FILES; ; count *= 4) {
    const batch = await take(count, orderOf(found).scoreToEnter(top));
    if (batch.length === 0) return { found, examined };
    found = found.concat(await examiner.examine(batch));
    examined += batch.length;
  }
}

function testFileFinder(snapshot: Snapshot): (source: string) => string {
  const suggest = suggesterOf(snapshot);
  const selfTested = new Set(snapshot.files.filter((file) => file.tests).map(({ path }) => path));
  return memoize((source: string) =>
    suggest(source, [...snapshot.testsOf(source), ...(selfTested.has(source) ? [source] : [])]),
  );
}
