// Nobody says what a hand-written test is for, so its targets are the functions that it runs, the likeliest first.
import path from 'node:path';
import type { FileCoverage } from '../../../coverage/file-coverage.ts';
import { outlineOf } from '../../../languages/outline.ts';
import { lastName, plainName } from '../../../languages/symbols.ts';
import { languageOf } from '../../../languages/table.ts';
import { memoize } from '../../../system/collections.ts';
import { targetName } from '../../../targets/target.ts';
import type { Bench } from '../bench.ts';
import { importedFrom, wordsIn } from '../imports.ts';
import { filesOf } from '../results.ts';
import type { FileTargets, ProofTarget } from '../verdict.ts';
import type { WrittenTest } from './report.ts';

const MOST_FILES = 12;
const MOST_FUNCTIONS_PER_FILE = 40;
const FILES_COMPARED = 200;

/** `sources` are the production files of the tests' suite. */
export async function exercisedBy(
  bench: Bench,
  tests: WrittenTest[],
  sources: string[],
  coverage: Map<string, FileCoverage> | undefined,
): Promise<FileTargets[]> {
  const testFiles = filesOf(tests);
  const weightOf = likelihoodFor(bench, tests);
  const carded = tests.flatMap(({ protects }) => protects ?? []);
  const beside = sources.filter((file) =>
    testFiles.some((test) => path.posix.dirname(test) === path.posix.dirname(file)),
  );
  const run = [...(coverage ?? [])].filter(([, { hitLines }]) => hitLines.length > 0).map(([file]) => file);
  const isStarted = (file: string): boolean => {
    const programs = languageOf(file)?.project.programs;
    const startsOne = (test: string): boolean =>
      [...wordsIn(bench, test)].some((word) => programs?.startedBy.test(word));
    return programs?.files.test(file) === true && testFiles.some(startsOne);
  };
  const imported = await importedFrom(bench, [...testFiles, ...(run.length > 0 ? [] : sources.filter(isStarted))]);
  const known = new Set([...sources, ...carded]);
  const ranked: { targets: FileTargets; weight: number }[] = [];
  for (const file of new Set([...carded, ...imported, ...run, ...beside])) {
    const isRun = run.length === 0 || run.includes(file) || carded.includes(file);
    const found =
      known.has(file) && isRun
        ? await targetsIn(bench, file, run.includes(file) ? coverage?.get(file) : undefined)
        : [];
    const [first, ...rest] = found.sort((a, b) => weightOf(b) - weightOf(a)).slice(0, MOST_FUNCTIONS_PER_FILE);
    const isNamesake = testFiles.some((test) =>
      plainName(path.posix.basename(test)).includes(plainName(path.posix.parse(file).name)),
    );
    if (first) ranked.push({ targets: [first, ...rest], weight: weightOf(first) + 2 * Number(isNamesake) });
  }
  return ranked
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_FILES)
    .map(({ targets }) => targets);
}

/** A name says most when it is in the tests' titles, and in few other test files. */
function likelihoodFor(bench: Bench, tests: WrittenTest[]): (target: ProofTarget) => number {
  const own = filesOf(tests);
  const wordsOf = (files: string[]): Set<string>[] => files.map((file) => wordsIn(bench, file));
  const { repoFiles, isTest } = bench.suite;
  const others = wordsOf(
    repoFiles.filter((file) => languageOf(file) && isTest(file) && !own.includes(file)).slice(0, FILES_COMPARED),
  );
  const places = [wordsOf(own), tests.map(({ file, lines }) => wordsIn(bench, file, lines))];
  const titles = tests.map(({ file, name }) => plainName(`${path.posix.basename(file)} ${name}`));
  return memoize(({ target, symbol }) => {
    if (tests.some((test) => test.target === target)) return 10;
    const name = lastName(symbol ?? '');
    const inTitles = name.length > 2 && titles.some((title) => title.includes(plainName(name)));
    const mentions = places.filter((place) => place.some((words) => words.has(name))).length + 2 * Number(inTitles);
    return mentions * (1 - others.filter((words) => words.has(name)).length / (others.length + 1));
  });
}

/** A file with no function is one target, as its tables and constants can be wrong too. */
async function targetsIn(bench: Bench, file: string, coverage: FileCoverage | undefined): Promise<ProofTarget[]> {
  const text = bench.textOf(file);
  const outline = await outlineOf(file, text).catch(() => undefined);
  if (languageOf(file) && !outline?.hasCode) return [];
  const functions = outline?.functions ?? [];
  if (functions.length === 0) return [{ target: file, file, symbol: null, lines: [1, text.split('\n').length] }];
  // The line that declares a function runs when its file loads.
  const isEntered = (start: number, end: number): boolean =>
    coverage?.hitLines.some((line) => line >= Math.min(start + 1, end) && line <= end) ?? true;
  return functions
    .filter(({ start, end }) => isEntered(start, end))
    .map(({ symbol, start, end }) => ({ target: targetName(file, symbol), file, symbol, lines: [start, end] }));
}
