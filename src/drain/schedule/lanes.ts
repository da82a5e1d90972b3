// Hands batches to jobs, each with its own copy, and gathers what they keep into one proposal.
import os from 'node:os';
import { CANCELLED } from '../../system/cancellation.ts';
import type { StandIns } from '../choose/stand-ins.ts';
import type { DrainContext } from '../context.ts';
import type { DrainReporter } from '../events.ts';
import { type FileEdit, carried, combined } from '../proposals/edits.ts';
import { type Proposal, proposalOf } from '../proposals/proposal.ts';
import { type Batch, type DrainTask, NOT_TRIED } from '../task.ts';

/** While nothing is kept, this many targets that were cut short give their places to others. */
const MOST_RETRIES = 3;
/** Once there are tests to show, a stand-in that starts later than this only keeps the user waiting. */
const LAST_DRAW_MS = 40_000;

export interface Work {
  context: DrainContext;
  /** Once it aborts, no attempt starts. */
  signal: AbortSignal | undefined;
  /** Gives what the attempt keeps. It works in the copy of the job with this number. */
  attempt(job: number, batch: Batch, base: Proposal): Promise<Proposal | typeof CANCELLED>;
  /** Whether its tests were refused only for want of time. */
  wasCutShort(task: DrainTask): boolean;
  /** Who takes the place of such a target, or of one that the generator has declined. */
  replace: StandIns['replace'];
}

/** `kept` and all that the attempts add to it. Targets that share a source or a test file never run side by side. */
export async function workThrough(work: Work, tasks: DrainTask[], kept: Proposal): Promise<Proposal> {
  const { request, generator } = work.context;
  // With one job to each core, the last target has the machine to itself and uses half of it.
  const jobs = request.jobs ?? (generator.local ? os.availableParallelism() + 1 : 1);
  const busy = new Set<Batch>();
  const waiting = [...tasks];
  const idle = Array.from({ length: jobs }, (_, job) => job);
  const running = new Set<Promise<void>>();
  const start = performance.now();
  let retries = 0;
  let gathered = Promise.resolve(kept);
  let replaced: Promise<unknown> = Promise.resolve();
  // A batch that time cuts off loses all of its targets.
  const together = generator.local && !work.signal;

  const occupy = async (job: number, batch: Batch): Promise<void> => {
    const own = await work.attempt(job, batch, await gathered);
    if (own === CANCELLED) return void busy.delete(batch);
    const all = await (gathered = gathered.then((earlier) => joined(earlier, own, batch)));
    const vacated = batch.filter(
      (each) =>
        each.stop?.reason === 'cannot_test' ||
        (all.tests.length === 0 && work.wasCutShort(each) && retries++ < MOST_RETRIES),
    );
    const isLate = generator.local && !work.signal && all.tests.length > 0 && performance.now() - start > LAST_DRAW_MS;
    // One at a time, so that exactly one batch is the last.
    await (replaced = replaced.then(async () => {
      if (!work.signal?.aborted && !isLate)
        waiting.push(...(await work.replace(batch, vacated, waiting.length + busy.size === 1)));
      busy.delete(batch);
    }));
    idle.unshift(job);
  };
  const mayStart = (): boolean => waiting.length > 0 && !work.signal?.aborted;
  while (mayStart() || running.size > 0) {
    const batch = mayStart() && idle.length > 0 ? takeBatch(waiting, [...busy], together) : undefined;
    if (!batch) {
      await Promise.race(running).catch(async (error: unknown) => {
        // What the other jobs are paying for is saved for --resume.
        await Promise.allSettled(running);
        throw error;
      });
      continue;
    }
    busy.add(batch);
    const serving: Promise<void> = occupy(idle.shift() ?? 0, batch).then(() => void running.delete(serving));
    running.add(serving);
  }
  for (const task of waiting) task.stop = NOT_TRIED;
  return gathered;
}

/** Jobs share one line of progress, so each says which step its details belong to. */
export function reporterOfJob(reporter: DrainReporter): DrainReporter {
  let own: string | undefined;
  return { ...reporter, step: (text) => reporter.step((own = text)), detail: (text) => reporter.detail(text, own) };
}

function takeBatch(waiting: DrainTask[], busy: Batch[], together: boolean): Batch | undefined {
  const first = waiting.find(
    ({ target, tier }) =>
      busy.every(([{ target: other }]) => other.file !== target.file && other.test_file !== target.test_file) &&
      // An application has one port, and a service one state.
      (tier === 'unit' || busy.every(([other]) => other.tier === 'unit')),
  );
  if (!first) return undefined;
  const isAlike = ({ target }: DrainTask): boolean =>
    target.file === first.target.file && target.test_file === first.target.test_file;
  const batch: Batch = [first, ...waiting.filter((other) => together && other !== first && isAlike(other))];
  waiting.splice(0, Infinity, ...waiting.filter((task) => !batch.includes(task)));
  return batch;
}

/** Another job may have written the same file since `own` began. */
async function joined(all: Proposal, own: Proposal, batch: Batch): Promise<Proposal> {
  const refit = (edit: FileEdit): FileEdit | undefined => {
    const other = all.edits.find(({ path }) => path === edit.path);
    return other ? carried(edit, Buffer.from(other.after ?? '', other.encoding)) : edit;
  };
  const clash = own.edits.find((edit) => !refit(edit));
  if (clash) {
    const detail = `Another job wrote ${clash.path} at the same time. With --jobs 1 they take turns.`;
    for (const task of batch) task.stop = { reason: 'clash', detail };
    return all;
  }
  if (own.edits.length === 0) return all;
  for (const { paths } of batch) own.edits.forEach(({ path }) => paths.add(path));
  const edits = combined([...all.edits, ...own.edits.flatMap((edit) => refit(edit) ?? [])]);
  return proposalOf(edits, [...all.tests, ...own.tests]);
}
