// What changed in a source since its tests last did.
import { formatPatch, parsePatch } from 'diff';
import type { Drift } from '../../generators/brief.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { fullNameOf } from '../../runners/result.ts';
import { NEUTRAL_LOG_FLAGS, NEUTRAL_PATCH_FLAGS, git } from '../../system/git.ts';
import type { Target } from '../../targets/target.ts';
import type { Baseline } from '../baseline/baseline.ts';
import type { DrainContext } from '../context.ts';
import type { DrainTask } from '../task.ts';

const LONGEST_DIFF = 120;

/** Null for a target that has not drifted. Only the hunks that touch the target are kept. */
export async function driftOf(root: string, snapshot: Snapshot, target: Target): Promise<Drift | null> {
  const tests = snapshot.testsOf(target.file);
  if (tests.length === 0 || !target.why.some(({ signal }) => signal === 'drift')) return null;
  const since = (await git(root, ['log', ...NEUTRAL_LOG_FLAGS, '-1', '--format=%H', '--', ...tests])).trim();
  if (since === '') return null;
  const [patch] = parsePatch(await git(root, ['diff', ...NEUTRAL_PATCH_FLAGS, '-U3', since, '--', target.file]));
  const [first, last] = target.lines;
  const hunks = patch?.hunks.filter(({ newStart, newLines }) => newStart <= last && newStart + newLines > first) ?? [];
  if (!patch || hunks.length === 0) return null;
  const text = formatPatch({ ...patch, hunks }).trimEnd();
  const lines = text.slice(text.search(/^@@/m)).split('\n');
  const rest = lines.length > LONGEST_DIFF ? [`… ${lines.length - LONGEST_DIFF} more lines`] : [];
  return { since, tests, diff: [...lines.slice(0, LONGEST_DIFF), ...rest].join('\n') };
}

/** A lagging test that now disagrees with the code may be out of date, or may have caught the change. A person knows. */
export async function holdDriftedFailures(
  context: DrainContext,
  baseline: Baseline,
  chosen: DrainTask[],
): Promise<void> {
  const { snapshot, runs } = baseline;
  const results = [...runs.values()].flatMap(({ tests }) => tests);
  const drifted = chosen.map(({ target }) => target).filter(({ why }) => why.some(({ signal }) => signal === 'drift'));
  for (const target of new Map(drifted.map((each) => [each.file, each])).values()) {
    const lagging = snapshot.testsOf(target.file);
    const failed = results.filter(({ file, failure }) => lagging.includes(file) && failure?.category === 'assertion');
    const wholeFile: Target = { ...target, lines: [1, Infinity] };
    const drift = failed.length > 0 && (await driftOf(context.project.repository.root, snapshot, wholeFile));
    if (!drift) continue;
    for (const test of failed) {
      const { expected = 'its check to hold', actual = 'a failure', line = test.line ?? 1 } = test.failure ?? {};
      const values = `expects ${expected} and gets ${actual}`.replace(/\s+/g, ' ');
      const report =
        `needs a human: "${fullNameOf(test)}" ${values} (${test.file}:${line}). ` +
        `${target.file} changed after the test last did, in ${drift.since.slice(0, 7)}`;
      const change = { file: test.file, line, before: expected, after: actual, report, diff: drift.diff };
      context.reporter.emit({ type: 'held', change });
    }
  }
}
