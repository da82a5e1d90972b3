// Workers for vitest 4 and later that are started ahead of their run. Each still serves one test file, and then ends.
import { type PoolWorker, type WorkerClass, type WorkerOptions, kindOf } from './kept-workers.ts';

/** About as long as a start, so that the starts take one core and leave the others to the run. */
const PAUSE_MS = 150;

let spares: PoolWorker[] = [];
let model: { kind: string; most: number; create: () => PoolWorker } | undefined;
let timer: NodeJS.Timeout | undefined;

/** A worker that has run nothing. Its place is filled by another of its kind. */
export function spareWorker(Worker: WorkerClass, options: WorkerOptions, most: number): PoolWorker {
  const kind = kindOf(options);
  model ??= { kind, most, create: () => new Worker(options) };
  const spare = kind === model.kind ? spares.shift() : undefined;
  timer ??= setTimeout(() => void refill(), PAUSE_MS);
  return spare ?? new Worker(options);
}

async function refill(): Promise<void> {
  const worker = model && spares.length < model.most ? model.create() : undefined;
  if (!worker) return (timer = undefined);
  await worker.start();
  for (const event of ['error', 'exit']) worker.on(event, () => (spares = spares.filter((each) => each !== worker)));
  spares.push(Object.assign(worker, { start: async () => undefined }));
  timer = setTimeout(() => void refill(), PAUSE_MS);
}
