// Which of a scope's mutants the suite misses. Only those without a standing result are run.
import type { Suite } from '../../runners/runner.ts';
import type { StoredMutant } from '../../store/mutation.ts';
import { readUnnoticed, writeUnnoticed } from '../../store/unnoticed.ts';
import { memoize } from '../../system/collections.ts';
import { onExit } from '../../system/on-exit.ts';
import { counted } from '../../system/wording.ts';
import type { RiskyFile } from '../../targets/by-risk.ts';
import { Batch } from './batch.ts';
import { readCallGraph } from './call-graph.ts';
import type { Lab } from './lab.ts';
import { FileResults } from './results.ts';
import { type Candidate, narrowedTo, sourceUnderTest } from './subject.ts';
import {
  type SuiteDigests,
  type Survey,
  type Workshop,
  type WorkshopOpener,
  digestsOf,
  mindingServers,
  noteFailure,
  suiteFor,
} from './workshop.ts';

/** Each batch costs one run of the suite. */
const FILES_PER_BATCH = 40;
const NO_TESTS: SuiteDigests = { code: '', of: () => '', calls: () => '' };

export interface MutationRequest {
  /** The riskiest first. */
  files: RiskyFile[];
  isWanted?: (mutant: StoredMutant, file: string) => boolean;
  refresh?: boolean | undefined;
  /** How long the mutants may take to list. The files that are left out then are noted. */
  listingMs?: number;
}

type OpenMutants = (results: FileResults) => StoredMutant[];
type Entry = Candidate & { results: FileResults; stored: StoredMutant };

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
  const wantedIn = ({ path, mutants, risky: { risks } }: FileResults): StoredMutant[] =>
    mutants
      .filter((mutant) => risks.has(mutant.symbol) && isWanted(mutant, path))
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
  const calls = await readCallGraph(survey.project.repository.root, survey.snapshot);
  const digests = memoize((suite: Suite | undefined) => (suite ? digestsOf(survey, suite, calls) : NO_TESTS));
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

async function runAll(survey: Survey, workshop: Workshop, files: FileResults[], openIn: OpenMutants): Promise<void> {
  const working = new Set(files.map(({ suite }) => suite));
  for (let waiting = files; waiting[0];) {
    const suite = waiting[0].suite as Suite;
    // With a server, each file costs a run of the suite anyway.
    const size = workshop.scratch.servers.length > 0 ? 1 : FILES_PER_BATCH;
    const taken = waiting.filter((each) => each.suite === suite).slice(0, size);
    await runBatch(survey, workshop.labFor(suite), taken, openIn).catch((error: unknown) => {
      working.delete(suite);
      noteFailure(survey, suite, working.size === 0, error);
    });
    waiting = waiting.filter((each) => !taken.includes(each) && working.has(each.suite));
  }
}

async function runBatch(survey: Survey, lab: Lab, files: FileResults[], openIn: OpenMutants): Promise<void> {
  const { step, detail } = survey;
  step(`Finding the tests that reach ${files.length > 1 ? counted(files.length, 'file') : files[0]?.path}`);
  const { entries, batch } = await mindingServers(lab, async () => {
    const found: Entry[] = [];
    for (const results of files) found.push(...(await entriesIn(survey, lab, results, openIn)));
    return { entries: found, batch: await Batch.open(lab, [...new Set(found.map(({ owner }) => owner))]) };
  });
  const riskOf = ({ results, symbol }: Entry): number => results.risky.risks.get(symbol) ?? 0;
  const open = entries.filter((each) => !each.results.renew(each.stored, batch.reachOf(each)));
  step('Running the mutants');
  let done = 0;
  await batch.judge(
    open.sort((a, b) => riskOf(b) - riskOf(a)),
    ({ results, stored }, verdict) => {
      results.settle(stored, verdict);
      detail(`${++done} of ${open.length}`);
    },
  );
  for (const results of files) results.save();
}

async function entriesIn(
  { snapshot, detail, note }: Survey,
  lab: Lab,
  results: FileResults,
  openIn: OpenMutants,
): Promise<Entry[]> {
  const { bench } = lab.first;
  const whole = await sourceUnderTest(snapshot, results.path, bench.textOf(results.path), bench, detail);
  const listed = results.mutants.length;
  results.list(whole);
  const { servers } = bench.scratch;
  if (servers.length > 0 && listed > results.mutants.length)
    note(
      `Left out ${counted(listed - results.mutants.length, 'mutant')} of ${results.path} that could harm the data of ${servers.join(' or ')}.`,
    );
  const open = new Map(openIn(results).map((each) => [each.id, each]));
  const owner =
    whole &&
    narrowedTo(
      whole,
      [...open.values()].map(({ symbol }) => symbol),
    );
  return (owner?.mutants ?? []).flatMap((mutant) => {
    const stored = open.get(mutant.id);
    return owner && stored ? { owner, mutant, symbol: stored.symbol, results, stored } : [];
  });
}
