// Workers for vitest 4 and later that are started ahead of their run. Each still serves one test file, and then ends.
import { type PoolWorker, type WorkerClass, type WorkerOptions, kindOf } from './kept-workers.ts';

/** Enough for a test's stability runs. Each holds some 50 MB. */
const SPARES = 4;
/** About as long as a start, so that the starts take one core and leave the others to the run. */
const PAUSE_MS = 150;

let spares: PoolWorker[] = [];
let model: { kind: string; create: () => PoolWorker } | undefined;
let timer: NodeJS.Timeout | undefined;

/** A worker that has run nothing. Its place is filled by another of its kind. */
export function spareWorker(Worker: WorkerClass, options: WorkerOptions): PoolWorker {
  const kind = kindOf(options);
  model ??= { kind, create: () => new Worker(options) };
  const spare = kind === model.kind ? spares.shift() : undefined;
  timer ??= setTimeout(() => void refill(), PAUSE_MS);
  return spare ?? new Worker(options);
}

async function refill(): Promise<void> {
  const worker = spares.length < SPARES ? model?.create() : undefined;
  if (!worker) return (timer = undefined);
  await worker.start();
  for (const event of ['error', 'exit']) worker.on(event, () => (spares = spares.filter((each) => each !== worker)));
  spares.push(Object.assign(worker, { start: async () => undefined }));
  timer = setTimeout(() => void refill(), PAUSE_MS);
}
