import path from 'node:path';
import { readPerTest } from '../../runners/per-test/record.ts';
import type { TestResult } from '../../runners/result.ts';
import type { Tree } from '../../runners/runner.ts';
import { treeStateOf } from '../../store/runs.ts';
import { readTextIfPresent } from '../../system/files.ts';
import { findRepository } from '../../system/repository.ts';
import { lastName } from '../mutants/destructive.ts';
import type { Bench } from './bench.ts';
import { wordsIn } from './imports.ts';
import { filesOf } from './results.ts';
import type { ProofTarget } from './verdict.ts';

/** Existing test files, by whether they may run a target. Of those in neither list, only the canary can tell. */
export interface Nearby {
  near: string[];
  far: string[];
}

/** A file that names a target is near whatever the canary would show: a test that expects any error swallows it. */
export async function filesAround(bench: Bench, targets: ProofTarget[], baseline: TestResult[]): Promise<Nearby> {
  const files = filesOf(baseline.filter(({ status }) => status !== 'skipped'));
  if (files.length === 0) return { near: [], far: [] };
  const recorded = await recordedFor(
    bench.scratch,
    targets.map(({ target }) => target),
  );
  const namesTarget = (file: string): boolean => {
    const words = wordsIn(bench, file);
    return targets.some(({ symbol }) => words.has(lastName(symbol ?? '')));
  };
  // A name such as `get` is in every file, so the record has the last word on a file that no new test has changed.
  const far = recorded.far.filter((file) => isUnchanged(bench.scratch, file));
  return {
    near: files.filter((file) => recorded.near.includes(file) || (!far.includes(file) && namesTarget(file))),
    far,
  };
}

function isUnchanged({ root, origin }: Tree, file: string): boolean {
  return readTextIfPresent(path.join(root, file)) === readTextIfPresent(path.join(origin, file));
}

/** Empty unless a record of `heal coverage --per-test` was made of the working tree as it is now. */
async function recordedFor({ origin }: Tree, targets: string[]): Promise<Nearby> {
  const repository = findRepository(origin);
  const record = readPerTest(repository);
  if (!record || record.run.fingerprint !== (await treeStateOf(repository)).fingerprint) return { near: [], far: [] };
  // A file stands for its functions, and a function for those inside it.
  const isWanted = (ran: string): boolean =>
    targets.some((target) => ran === target || ran.startsWith(`${target}.`) || ran.startsWith(`${target}:`));
  const near = filesOf(record.tests.filter((test) => test.targets.some(isWanted)));
  return { near, far: filesOf(record.tests).filter((file) => !near.includes(file)) };
}
