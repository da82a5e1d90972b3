import { MAX_SOURCE_BYTES } from '../languages/limits.ts';
import { sum } from '../system/collections.ts';
import { unlessThrown } from '../system/errors.ts';
import { statIfPresent } from '../system/files.ts';
import { packagePath } from '../system/paths.ts';
import { supervised } from '../system/scope.ts';
import { type Effort, MS_PER_SOURCE_BYTE, MS_PER_SOURCE_FILE } from './effort.ts';
import { type FactsBatch, type SharedWork, examineShare } from './examine-share.ts';
import { type Facts, examine } from './examine.ts';

/** A thread takes about a third of this to start. */
const MS_WORTH_A_THREAD = 200;
/** Each one holds its own heap and grammars, some 40 MB. */
const MOST_THREADS = 8;
const SIZES_SAMPLED = 200;

/** The facts of each file, in order, from as many cores as the job is worth. */
export async function examineAll(files: string[], listedAt: number, effort: Effort): Promise<Facts[]> {
  const cost = estimateCost(files);
  effort.expect(cost);
  const results = new Array<Facts | undefined>(files.length);
  let done = 0;
  let finish: (() => void) | undefined;
  const finished = new Promise<void>((resolve) => (finish = resolve));
  const collect = (batch: FactsBatch): void => {
    for (const [position, facts] of batch) results[position] = facts;
    done += batch.length;
    if (done === files.length) finish?.();
    if (cost > MS_WORTH_A_THREAD) effort.progress(`Reading ${done} of ${files.length} files`);
  };
  const work: SharedWork = { files, listedAt, next: new Int32Array(new SharedArrayBuffer(4)) };
  const workers = cost > MS_WORTH_A_THREAD ? await startWorkers(work, cost, collect) : [];
  const resume = workers.length > 0 ? (await import('./patient-optimiser.ts')).delayOptimising() : undefined;
  // Nothing waits for a thread to free its trees and end.
  await Promise.all([examineShare(work, collect), Promise.race([finished, Promise.all(workers)])]).finally(resume);
  // A thread that could not start, or died, leaves its files to this one.
  return Promise.all(files.map(async (file, position) => results[position] ?? examine(file, listedAt)));
}

function estimateCost(files: string[]): number {
  const step = Math.ceil(files.length / SIZES_SAMPLED);
  const sizes = files.filter((_, position) => position % step === 0).map(sizeToParse);
  return files.length * MS_PER_SOURCE_FILE + sum(sizes) * step * MS_PER_SOURCE_BYTE;
}

function sizeToParse(file: string): number {
  const size = unlessThrown(() => statIfPresent(file))?.size ?? 0;
  return size > MAX_SOURCE_BYTES ? 0 : size;
}

async function startWorkers(
  work: SharedWork,
  cost: number,
  collect: (batch: FactsBatch) => void,
): Promise<Promise<void>[]> {
  const [{ Worker }, { availableParallelism }] = await Promise.all([import('node:worker_threads'), import('node:os')]);
  const threads = Math.min(availableParallelism(), MOST_THREADS, Math.ceil(cost / MS_WORTH_A_THREAD));
  return Array.from({ length: threads - 1 }, () =>
    supervised((ended) => {
      const worker = new Worker(packagePath('dist/examine-worker.cjs'), { workerData: work, execArgv: [] });
      worker.on('message', (message: string) => collect(JSON.parse(message) as FactsBatch));
      worker.on('error', () => undefined);
      ended?.addEventListener('abort', () => void worker.terminate());
      return new Promise<void>((resolve) => worker.on('exit', () => resolve()));
    }),
  );
}
