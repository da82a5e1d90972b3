import { parentPort, workerData } from 'node:worker_threads';
import { type SharedWork, examineShare } from './examine-share.ts';

// One string crosses between threads faster than many small objects do.
void examineShare(workerData as SharedWork, (batch) => parentPort?.postMessage(JSON.stringify(batch)));
