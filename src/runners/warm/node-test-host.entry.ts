// Runs each test file in a thread of its own, where `node --test` would start a process for it and one for itself.
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { openReport } from '../events.ts';
import { crashIn } from '../javascript/crash.ts';
import { eventsSoFar, serve } from './protocol.ts';

serve(async ({ args }) => {
  const firstFile = args.findLastIndex((arg) => !path.isAbsolute(arg)) + 1;
  const flags = args.slice(0, firstFile).filter((flag) => flag !== '--test');
  const { orders, emit } = openReport();
  for (const file of args.slice(firstFile)) {
    const earlier = eventsSoFar().length;
    const trouble = await runInThread(file, flags);
    if (trouble === undefined) continue;
    const isReported = eventsSoFar()
      .slice(earlier)
      .some((event) => 'error' in event);
    if (!isReported) emit(crashIn(file, trouble));
    if (orders.bail) break;
  }
  return 'done';
});

/** Undefined when the file ends well. */
function runInThread(file: string, execArgv: string[]): Promise<string | undefined> {
  return new Promise((resolve) => {
    let crash: string | undefined;
    new Worker(file, { execArgv })
      .on('error', (error) => (crash = error instanceof Error ? error.stack : String(error)))
      .on('exit', (code) => resolve(code === 0 ? undefined : (crash ?? `The file ended with exit code ${code}.`)));
  });
}
