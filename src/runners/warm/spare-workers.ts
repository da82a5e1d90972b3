// Workers for vitest 4 and later that are started while the host is idle. Each still serves one test file, and then ends.
import { type PoolWorker, type WorkerClass, type WorkerOptions, kindOf } from './kept-workers.ts';

/** A start takes the processor from a run, so none is made until the runs have paused for this long. */
const IDLE_MS = 400;
/** About as long as a start, so that the starts take one core. */
const PAUSE_MS = 120;

let spares: PoolWorker[] = [];
let model: { kind: string; create: () => PoolWorker } | undefined;
let timer: NodeJS.Timeout | undefined;

/** A worker that has run nothing. */
export function spareWorker(Worker: WorkerClass, options: WorkerOptions): PoolWorker {
  const kind = kindOf(options);
  model ??= { kind, create: () => new Worker(options) };
  return (kind === model.kind ? spares.shift() : undefined) ?? new Worker(options);
}

/** Makes the run, and afterwards starts workers like its own until there are `most`. */
export async function restockingAfter(most: number, run: () => Promise<unknown>): Promise<void> {
  const restock = (): void => {
    const worker = spares.length < most ? model?.create() : undefined;
    if (!worker) return;
    timer = setTimeout(restock, PAUSE_MS);
    void addSpare(worker);
  };
  clearTimeout(timer);
  await run();
  timer = setTimeout(restock, IDLE_MS);
}

async function addSpare(worker: PoolWorker): Promise<void> {
  await worker.start();
  for (const event of ['error', 'exit']) worker.on(event, () => (spares = spares.filter((each) => each !== worker)));
  spares.push(Object.assign(worker, { start: async () => undefined }));
}
