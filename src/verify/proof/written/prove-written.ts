// `heal prove`: the proof for tests that a person wrote, or that a drain landed long ago.
import type { Project } from '../../../config/project.ts';
import { languageOf } from '../../../languages/table.ts';
import { openConfinement } from '../../../runners/confinement/confinement.ts';
import { RUNNERS } from '../../../runners/runners.ts';
import type { Suite } from '../../../runners/runner.ts';
import { learnSecrets } from '../../../runners/secrets/secrets.ts';
import { withServices } from '../../../runners/services/with-services.ts';
import { type Suites, findSuites } from '../../../runners/suites.ts';
import { groupBy } from '../../../system/collections.ts';
import { HealError } from '../../../system/errors.ts';
import { idOfRef, resolveCommit } from '../../../system/git.ts';
import { isWithin } from '../../../system/paths.ts';
import { counted } from '../../../system/wording.ts';
import type { Bench } from '../bench.ts';
import { controlAtBase } from './base-control.ts';
import { type Benches, withOwnBenches } from './benches.ts';
import { writtenTestsIn } from './declared.ts';
import { examine } from './examine.ts';
import type { KeptCopy } from './kept-copy.ts';
import { landedTests } from './landed.ts';
import { type ProveDocument, type WrittenTest, isUndecided, writtenTest } from './report.ts';
import { screen } from './screen.ts';

export interface ProveRequest {
  /** Repository paths of test files, or of folders that hold some. With `landed` they narrow the search. */
  paths: string[];
  base: string | undefined;
  landed: boolean;
  unconfined?: boolean | undefined;
  /** Hears what the user should know before the tests run. */
  warn: (text: string) => void;
  onProgress: (text: string) => void;
  /** Where earlier proofs left their copy, and this one leaves its own. */
  kept?: KeptCopy | undefined;
}

export async function proveWritten(project: Project, request: ProveRequest): Promise<ProveDocument> {
  const { root } = project.repository;
  const { paths, landed, onProgress } = request;
  await learnSecrets(root);
  const base = request.base === undefined ? undefined : await resolveCommit(root, request.base);
  const head = await idOfRef(root, 'HEAD');
  const suites = await findSuites(project);
  const notes: string[] = [];
  const isWanted = ({ file }: WrittenTest): boolean =>
    paths.length === 0 || paths.some((scope) => isWithin(scope, file));
  const tests = landed
    ? (await landedTests(root, head !== '', notes)).filter(isWanted)
    : await testsIn(root, suites, paths, base ?? (head || undefined));
  await screen(project, tests.filter(isUndecided));
  const runnable = tests.filter(isUndecided);
  const confinement = runnable.length > 0 ? await openConfinement(project, request) : undefined;
  if (confinement) {
    const groups = new Map<Suite, WrittenTest[]>();
    for (const [file, own] of groupBy(runnable, (test) => test.file)) {
      const suite = suiteFor(suites, file);
      groups.set(suite, [...(groups.get(suite) ?? []), ...own]);
    }
    const terms = { project, confinement, groups, say: onProgress, warn: request.warn };
    const work = (benches: Benches): Promise<void> =>
      withServices(project, { step: onProgress, warn: (text) => notes.push(text) }, async () => {
        const examined = await examineAll(benches, suites, groups, notes, onProgress);
        if (base === undefined) return;
        onProgress(`base control at ${request.base}`);
        await controlAtBase(benches.scratch, base, examined);
      });
    await (request.kept?.withBenches(terms, work) ?? withOwnBenches(terms, work));
  }
  const entries = tests.map(({ entry }) => entry);
  const passing = landed ? ['keep', 'retired'] : ['keep', 'skipped'];
  const hasPassed = entries.every(({ verdict }) => passing.includes(verdict)) && (landed || tests.some(isUndecided));
  return {
    version: 1,
    status: hasPassed ? 'passed' : 'failed',
    base: base ?? null,
    confinement: confinement?.way ?? null,
    tests: entries,
    notes,
  };
}

/** Gives the tests by the suite that built them. */
async function examineAll(
  { benchFor }: Benches,
  suites: Suites,
  groups: Map<Suite, WrittenTest[]>,
  notes: string[],
  say: (text: string) => void,
): Promise<Map<Suite, WrittenTest[]>> {
  const examined = new Map<Suite, WrittenTest[]>();
  for (const [suite, own] of groups) {
    const sources = suites.sourcesOf(suite);
    await examineSuite(benchFor(suite), own, sources, say);
    examined.set(
      suite,
      own.filter(({ needs }) => !needs),
    );
    for (const [switched, waiting] of switchedOn(suite, own, notes)) {
      await examineSuite(benchFor(switched), waiting, sources, say);
      examined.set(switched, waiting);
    }
  }
  return examined;
}

/** The tests that a tag or a feature kept out get another turn, each with only those that it needs. */
function switchedOn(suite: Suite, tests: WrittenTest[], notes: string[]): [Suite, WrittenTest[]][] {
  const waiting = tests.filter(({ needs }) => needs);
  for (const { entry } of waiting) Object.assign(entry, { verdict: 'keep', detail: undefined });
  return [...groupBy(waiting, ({ needs }) => needs?.join(' and '))].map(([names, own]) => {
    notes.push(`Switched on ${names} for ${counted(own.length, 'test')} that a plain run does not build.`);
    return [{ ...suite, switches: { ...suite.switches, added: own[0]?.needs ?? [] } }, own];
  });
}

async function examineSuite(
  bench: Bench,
  tests: WrittenTest[],
  sources: string[],
  say: (text: string) => void,
): Promise<void> {
  try {
    await examine(bench, tests, sources, say);
  } finally {
    await bench.close();
  }
}

async function testsIn(
  root: string,
  suites: Suites,
  paths: string[],
  commit: string | undefined,
): Promise<WrittenTest[]> {
  const holders = suites
    .withTests()
    .flatMap((suite) => [
      ...suites.testFilesOf(suite),
      ...(RUNNERS[suite.runner].inlineTests ? suites.sourcesOf(suite) : []),
    ]);
  const tests = new Map<string, WrittenTest[]>();
  for (const scope of paths) {
    const inside = holders.filter((file) => isWithin(scope, file));
    const files = inside.length > 0 ? inside : [scope];
    for (const file of files) {
      const isOpaque = !languageOf(file) && holders.includes(file);
      tests.set(file, isOpaque ? [writtenTest(file, file)] : await writtenTestsIn(root, file, commit));
    }
    if (files.some((file) => tests.get(file)?.length)) continue;
    throw new HealError(
      'no_tests',
      `heal finds no test in ${scope || 'this repository'}.`,
      'Name a test file, or a folder that holds some.',
    );
  }
  return [...tests.values()].flat();
}

function suiteFor(suites: Suites, file: string): Suite {
  const suite = suites.suiteOf(file);
  if (suite) return suite;
  throw new HealError('no_runner', `heal knows no test runner for ${file}.`, 'Set tests.custom_runner in heal.toml.');
}
