// Says what a run did not build.
import { groupBy } from '../../system/collections.ts';
import { someOf } from '../../system/wording.ts';
import type { SuiteRun, Unbuilt } from '../result.ts';
import type { JobResult } from '../runner.ts';

const MOST_REASONS = 5;

export const NOTHING_TO_RUN: JobResult = {
  events: [{ kind: 'end' }],
  process: { exitCode: 0, timedOut: false, stdout: '', stderr: '' },
};

/** The innermost entry that holds a test. Without lines, only one for the whole file. */
export function unbuiltAt(
  { unbuilt = [] }: Pick<SuiteRun, 'unbuilt'>,
  { file, lines }: { file: string; lines?: readonly [number, number] | undefined },
): Unbuilt | undefined {
  const [, last = -1] = lines ?? [];
  return unbuilt.findLast(
    (each) => each.file === file && (!each.lines || (each.lines[0] <= last && last <= each.lines[1])),
  );
}

/** One sentence for each tag or feature. Code for another platform needs no word. */
export function unbuiltNotes({ unbuilt = [] }: Pick<SuiteRun, 'unbuilt'>): string[] {
  const switchable = unbuilt.filter(
    ({ reason }) => reason.startsWith('it needs') && !/ tag (ignore|tools),/.test(reason),
  );
  return [...groupBy(switchable, ({ reason }) => reason)].slice(0, MOST_REASONS).map(([reason, entries]) => {
    const files = someOf([...new Set(entries.map(({ file }) => file))]);
    return `Code in ${files} was not built, so it is neither run nor measured: ${reason}.`;
  });
}
