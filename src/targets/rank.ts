// Order: the targets of `must` files, then of `should` files, in queue order; then the rest by score.
import type { Project } from '../config/project.ts';
import type { Finding } from '../findings/finding.ts';
import type { IndexedFile, Snapshot } from '../indexer/snapshot.ts';
import { languageOf } from '../languages/table.ts';
import { groupBy, memoize } from '../system/collections.ts';
import { compareText } from '../system/paths.ts';
import { type Candidate, candidatesIn } from './file-targets.ts';
import { hasGap } from './gaps.ts';
import { readPast } from './past.ts';
import { type RiskModel, riskModel } from './risk.ts';
import type { Scope } from './scope.ts';
import { type Selection, type SelectionOptions, select } from './selection.ts';
import { studyFiles } from './study.ts';
import { suggesterOf } from './suggester.ts';
import type { SetAside, Target } from './target.ts';

export interface RankOptions extends SelectionOptions {
  /** At most this many targets. Unset means all. */
  top?: number;
  /** Stop once the queued files have given `top` targets. Those are exact, but `total` and `set_aside` are not whole. */
  stopEarly?: boolean;
  /** The same, and of the other files look only into those that are likeliest to hold the `top` targets. */
  shortlist?: boolean;
}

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

const SHORTLIST_FILES_PER_TARGET = 12;

export async function rankTargets(
  project: Project,
  snapshot: Snapshot,
  findings: Finding[],
  options: RankOptions = {},
): Promise<Ranking> {
  const { top = Infinity, shortlist, stopEarly = shortlist } = options;
  const selection = await select(project.repository.root, snapshot, findings, options);
  const ofTests = findings.filter(({ family }) => family === 'test');
  const findingsOf = groupBy(ofTests, ({ location }) => location.file);
  const drifting = new Set(ofTests.filter(isDrift).map(({ location }) => location.file));
  const files = snapshot.files.filter(
    (file) => (hasGap(file) || drifting.has(file.path)) && selection.hasFile(file.path),
  );
  if (files.length === 0) return { targets: [], set_aside: [], total: 0, whole: true, scopes: selection.scopes };

  const { examine, risk } = examiner(project, snapshot, selection, findingsOf);
  const placeOf = queuePlaces(ofTests);
  const { found, whole } = stopEarly
    ? await examineInTurn(inLikelyOrder(files, placeOf, await risk()), examine, placeOf, { top, shortlist })
    : { found: await examine(files), whole: true };

  const targets = found
    .flatMap(({ target, aside }) => (aside === undefined ? [target] : []))
    .sort((a, b) => placeOf(a.file) - placeOf(b.file) || b.score - a.score || compareText(a.target, b.target));
  const testFileOf = testFileFinder(snapshot);
  return {
    targets: targets
      .slice(0, top)
      .map((target, at) => ({ ...target, rank: at + 1, test_file: testFileOf(target.file) })),
    set_aside: found.flatMap(({ target, aside }) =>
      aside === undefined ? [] : [{ target: target.target, reason: aside }],
    ),
    total: targets.length,
    whole,
    scopes: selection.scopes,
  };
}

function isDrift({ metric }: Finding): boolean {
  return metric === 'change_coupling.drift';
}

/** Looks into a few files at a time, until they have given `top` targets. */
async function examineInTurn(
  files: IndexedFile[],
  examine: (files: IndexedFile[]) => Promise<Candidate[]>,
  placeOf: (path: string) => number,
  { top, shortlist }: { top: number; shortlist: boolean | undefined },
): Promise<{ found: Candidate[]; whole: boolean }> {
  const waiting = [...files];
  const found: Candidate[] = [];
  const others = shortlist ? top * SHORTLIST_FILES_PER_TARGET : Infinity;
  while (waiting.length > 0 && found.filter(({ aside }) => aside === undefined).length < top) {
    const queued = waiting.slice(0, top).filter(({ path }) => placeOf(path) !== UNQUEUED).length;
    for (const candidate of await examine(waiting.splice(0, queued || others))) found.push(candidate);
  }
  return { found, whole: waiting.length === 0 };
}

/** Files are read while git is still reading their past. */
function examiner(
  project: Project,
  snapshot: Snapshot,
  selection: Selection,
  findingsOf: Map<string, Finding[]>,
): { examine(files: IndexedFile[]): Promise<Candidate[]>; risk(): Promise<RiskModel> } {
  const past = readPast(project, snapshot);
  const sources = snapshot.files.filter(({ role, ccn, path }) => role === 'source' && (ccn > 0 || !languageOf(path)));
  let model: RiskModel | undefined;
  const risk = async (): Promise<RiskModel> => (model ??= riskModel(sources, await past));
  const window = new Map(snapshot.history.commits.map(({ sha }, position) => [sha, position]));
  return {
    risk,
    async examine(files) {
      const studies = await studyFiles(project.repository, snapshot, past, files);
      const context = { snapshot, risk: await risk(), window, windowDays: project.config.git.since_days };
      return studies.flatMap((study) =>
        selection.narrow(study, candidatesIn(study, { ...context, findings: findingsOf.get(study.file.path) ?? [] })),
      );
    },
  };
}

const UNQUEUED = Number.MAX_SAFE_INTEGER;

function queuePlaces(findings: Finding[]): (path: string) => number {
  const urgent = findings.filter(({ drain_tier }) => drain_tier === 'must' || drain_tier === 'should');
  const places = new Map(urgent.toReversed().map(({ location, drain_rank }) => [location.file, drain_rank]));
  return (path) => places.get(path) ?? UNQUEUED;
}

/** Queued files are taken in their order, which is exact. The rest are guessed at from their heat and their gap. */
function inLikelyOrder(files: IndexedFile[], placeOf: (path: string) => number, risk: RiskModel): IndexedFile[] {
  return files
    .map((file) => ({ file, place: placeOf(file.path), promise: promiseOf(file, risk) }))
    .sort((a, b) => a.place - b.place || b.promise - a.promise)
    .map(({ file }) => file);
}

/** A function's score grows about as fast as its gap. In a larger file, the gaps lie in more functions. */
function promiseOf(file: IndexedFile, risk: RiskModel): number {
  const { lines_found = 0, lines_hit = 0, branches_found = 0, branches_hit = 0 } = file.coverage ?? {};
  return risk.ofFile(file) * Math.sqrt(1 + lines_found - lines_hit + (branches_found - branches_hit) / 2);
}

function testFileFinder(snapshot: Snapshot): (source: string) => string {
  const suggest = suggesterOf(snapshot);
  const selfTested = new Set(snapshot.files.filter((file) => file.tests).map(({ path }) => path));
  return memoize((source: string) =>
    suggest(source, [...snapshot.testsOf(source), ...(selfTested.has(source) ? [source] : [])]),
  );
}
