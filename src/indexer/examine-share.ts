import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Facts, examine } from './examine.ts';

/** A list of files that several threads work through together. */
export interface SharedWork {
  files: string[];
  listedAt: number;
  /** Its one element is the position of the first file that no thread has taken. */
  next: Int32Array;
}

export type FactsBatch = [position: number, facts: Facts][];

const BATCH_MS = 15;

/** Takes files until none is left. Syntax trees are freed only when the event loop turns, so it turns after each batch. */
export async function examineShare(
  { files, listedAt, next }: SharedWork,
  deliver: (batch: FactsBatch) => void,
): Promise<void> {
  let batch: FactsBatch = [];
  let batchStart = Date.now();
  for (;;) {
    const position = Atomics.add(next, 0, 1);
    const file = files[position];
    if (file === undefined) return deliver(batch);
    batch.push([position, await examine(file, listedAt)]);
    if (Date.now() - batchStart < BATCH_MS) continue;
    deliver(batch);
    await nextTurn();
    batch = [];
    batchStart = Date.now();
  }
}
