import { lastName } from '../../languages/symbols.ts';
import { readPerTest } from '../../store/per-test.ts';
import type { TestResult } from '../../runners/result.ts';
import type { Tree } from '../../runners/runner.ts';
import { treeStateOf } from '../../store/tree-state.ts';
import { readTextIn } from '../../system/files.ts';
import { findRepository } from '../../system/repository.ts';
import type { Bench } from './bench.ts';
import { wordsIn } from './imports.ts';
import { filesOf } from './results.ts';
import type { CandidateTest, ProofTarget } from './verdict.ts';

/** The existing test files that may run a target, the likeliest first. */
export interface Nearby {
  /** Those that hold a test on trial. They are near too. */
  own: string[];
  near: string[];
  /** Only the canary can tell. */
  unknown: string[];
}

/** Test files that were seen to run the targets, and not to. */
export interface FileReach {
  near: string[];
  far: string[];
}

/** A file that names a target is near whatever the canary would show: a test that expects any error swallows it. */
export async function filesAround(
  bench: Bench,
  targets: ProofTarget[],
  tests: CandidateTest[],
  { tests: baseline, reach }: { tests: TestResult[]; reach?: FileReach },
): Promise<Nearby> {
  const files = filesOf(baseline.filter(({ status }) => status !== 'skipped'));
  if (files.length === 0 || files.includes('')) return { own: [], near: [], unknown: files };
  const recorded = await recordedFor(
    bench.scratch,
    targets.map(({ target }) => target),
  );
  // A name such as `get` is in every file, so the record has the last word on a file that no new test has changed.
  const far = new Set([...recorded.far.filter((file) => isUnchanged(bench.scratch, file)), ...(reach?.far ?? [])]);
  const known = [...recorded.near, ...(reach?.near ?? [])];
  const words = new Map(files.filter((file) => !far.has(file)).map((file) => [file, wordsIn(bench, file)]));
  const clues = [...targets, ...tests].flatMap(({ file, lines }) => [...wordsIn(bench, file, lines)]);
  const ranked = byLikeness(words, new Set(clues));
  const own = filesOf(tests).filter((file) => words.has(file));
  const isNear = (file: string): boolean =>
    known.includes(file) || targets.some(({ symbol }) => words.get(file)?.has(lastName(symbol ?? '')));
  const near = new Set([...own, ...ranked.filter(isNear)]);
  return { own, near: [...near], unknown: ranked.filter((file) => !near.has(file)) };
}

/** A word that few files share says more than one that all do. */
function byLikeness(words: Map<string, Set<string>>, clues: Set<string>): string[] {
  const scores = new Map([...words.keys()].map((file) => [file, 0]));
  for (const clue of clues) {
    const holders = [...words].filter(([, own]) => own.has(clue));
    for (const [file] of holders) scores.set(file, (scores.get(file) ?? 0) + 1 / holders.length);
  }
  return [...scores].sort(([, a], [, b]) => b - a).map(([file]) => file);
}

function isUnchanged({ root, origin }: Tree, file: string): boolean {
  return readTextIn(root, file) === readTextIn(origin, file);
}

/** Empty unless a record of `heal coverage --per-test` was made of the working tree as it is now. */
async function recordedFor({ origin }: Tree, targets: string[]): Promise<FileReach> {
  const repository = findRepository(origin);
  const record = readPerTest(repository);
  if (!record || record.run.fingerprint !== (await treeStateOf(repository)).fingerprint) return { near: [], far: [] };
  // A file stands for its functions, and a function for those inside it.
  const isWanted = (ran: string): boolean =>
    targets.some((target) => ran === target || ran.startsWith(`${target}.`) || ran.startsWith(`${target}:`));
  const near = filesOf(record.tests.filter((test) => test.targets.some(isWanted)));
  return { near, far: filesOf(record.tests).filter((file) => !near.includes(file)) };
}
