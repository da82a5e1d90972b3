// Which of a scope's mutants the suite misses. Only those without a standing result are run.
import type { Suite } from '../../runners/runner.ts';
import type { StoredMutant } from '../../store/mutation.ts';
import { readUnnoticed, writeUnnoticed } from '../../store/unnoticed.ts';
import { groupBy, memoize } from '../../system/collections.ts';
import { healErrorOf } from '../../system/errors.ts';
import { onExit } from '../../system/on-exit.ts';
import { counted } from '../../system/wording.ts';
import type { RiskyFile } from '../../targets/by-risk.ts';
import { gistOf } from '../proof/stability.ts';
import { Batch } from './batch.ts';
import type { Lab } from './lab.ts';
import { FileResults } from './results.ts';
import { type Candidate, type SourceUnderTest, sourceUnderTest } from './subject.ts';
import { type SuiteDigests, type Survey, type Workshop, type WorkshopOpener, digestsOf, suiteFor } from './workshop.ts';

/** Each batch costs one run of the suite. */
const FILES_PER_BATCH = 40;
const NO_TESTS: SuiteDigests = { code: '', of: () => '' };

export interface MutationRequest {
  /** The riskiest first. */
  files: RiskyFile[];
  isWanted?: (mutant: StoredMutant) => boolean;
  refresh?: boolean | undefined;
  /** How long the mutants may take to list. The files that are left out then are noted. */
  listingMs?: number;
}

export interface Outcome {
  results: FileResults;
  /** Those that were asked for, the riskiest function first. */
  mutants: StoredMutant[];
}

export async function mutateFiles(
  survey: Survey,
  request: MutationRequest,
  inWorkshop: WorkshopOpener,
): Promise<Outcome[]> {
  const { isWanted = () => true } = request;
  const all = await listed(survey, request);
  const wantedIn = ({ mutants, risky: { risks } }: FileResults): StoredMutant[] =>
    mutants
      .filter((mutant) => risks.has(mutant.symbol) && isWanted(mutant))
      .sort((a, b) => (risks.get(b.symbol) ?? 0) - (risks.get(a.symbol) ?? 0));
  const openIn = (results: FileResults): StoredMutant[] => wantedIn(results).filter((each) => !results.resultOf(each));
  for (const results of all.filter(({ suite }) => !suite))
    for (const mutant of openIn(results)) results.settle(mutant, { status: 'not_covered', tests: [] });
  const waiting = all.filter((results) => openIn(results).length > 0);
  const save = (): void => saveAll(survey, all);
  const withdraw = onExit(save);
  try {
    if (waiting.length > 0) await inWorkshop((workshop) => runAll(survey, workshop, waiting, openIn));
  } finally {
    withdraw();
    save();
  }
  return all.map((results) => ({ results, mutants: wantedIn(results) }));
}

async function listed(
  survey: Survey,
  { files, refresh = false, listingMs = Infinity }: MutationRequest,
): Promise<FileResults[]> {
  const digests = memoize((suite: Suite | undefined) => (suite ? digestsOf(survey, suite) : NO_TESTS));
  const deadline = performance.now() + listingMs;
  const all: FileResults[] = [];
  for (const risky of files) {
    if (all.length >= FILES_PER_BATCH && performance.now() > deadline) break;
    const suite = suiteFor(survey, risky.file.path);
    const results = new FileResults(survey, risky, suite, digests(suite));
    await results.open(refresh);
    all.push(results);
  }
  const left = files.length - all.length;
  if (left > 0)
    survey.note(
      `The time budget left no room for ${counted(left, 'file')} of lower risk, whose mutants are not listed.`,
    );
  return all;
}

function saveAll({ project: { repository }, snapshot }: Survey, all: FileResults[]): void {
  const survivors = readUnnoticed(repository, 'survivors');
  for (const file of survivors.keys()) if (!snapshot.fileAt(file)) survivors.delete(file);
  for (const results of all) {
    results.save();
    survivors.set(results.path, results.survivors());
  }
  writeUnnoticed(repository, 'survivors', survivors);
}

/** A suite that cannot run is noted, unless none can. */
async function runAll(
  survey: Survey,
  workshop: Workshop,
  files: FileResults[],
  openIn: (results: FileResults) => StoredMutant[],
): Promise<void> {
  const bySuite = groupBy(files, ({ suite }) => suite as Suite);
  let failures = 0;
  for (let waiting = files; waiting[0];) {
    const suite = waiting[0].suite as Suite;
    const own = waiting.filter((each) => each.suite === suite);
    const lab = await workshop.labFor(suite).catch(healErrorOf);
    // With a server, each file costs a run of the suite anyway.
    const taken = lab instanceof Error ? own : own.slice(0, workshop.scratch.servers.length > 0 ? 1 : FILES_PER_BATCH);
    waiting = waiting.filter((each) => !taken.includes(each));
    if (!(lab instanceof Error)) await runBatch(survey, lab, taken, openIn);
    else if (++failures === bySuite.size) throw lab;
    else
      survey.note(
        `${counted(own.length, 'file')} in ${suite.folder || 'the root'} could not be mutated. ${gistOf(lab.message, 0)}`,
      );
  }
}

async function runBatch(
  { snapshot, step, detail }: Survey,
  lab: Lab,
  files: FileResults[],
  openIn: (results: FileResults) => StoredMutant[],
): Promise<void> {
  const { bench } = lab.first;
  const owners: SourceUnderTest[] = [];
  const stored = new Map<Candidate, [FileResults, StoredMutant]>();
  for (const results of files) {
    const whole = await sourceUnderTest(snapshot, results.path, bench.textOf(results.path), bench, detail);
    results.list(whole);
    const open = new Map(openIn(results).map((each) => [each.id, each]));
    if (!whole || open.size === 0) continue;
    // The others of a function tell which tests reach those that cannot go behind the switch.
    const symbols = new Set([...open.values()].map(({ symbol }) => symbol));
    const owner = { ...whole, mutants: whole.mutants.filter((each) => symbols.has(whole.symbolOf(each))) };
    owners.push(owner);
    for (const mutant of owner.mutants) {
      const own = open.get(mutant.id);
      if (own) stored.set({ owner, mutant, symbol: own.symbol }, [results, own]);
    }
  }
  if (owners.length === 0) return;
  step(`Finding the tests that reach ${owners.length > 1 ? counted(owners.length, 'file') : owners[0]?.source.path}`);
  const batch = await Batch.open(lab, owners);
  const entryOf = (candidate: Candidate): [FileResults, StoredMutant] =>
    stored.get(candidate) as [FileResults, StoredMutant];
  const riskOf = (candidate: Candidate): number => entryOf(candidate)[0].risky.risks.get(candidate.symbol) ?? 0;
  const candidates = [...stored]
    .flatMap(([candidate, [results, own]]) => (results.renew(own, batch.reachOf(candidate)) ? [] : candidate))
    .sort((a, b) => riskOf(b) - riskOf(a));
  step('Running the mutants');
  let done = 0;
  await batch.judge(candidates, (candidate, verdict) => {
    const [results, own] = entryOf(candidate);
    results.settle(own, verdict);
    detail(`${++done} of ${candidates.length}`);
  });
  for (const results of files) results.save();
}
