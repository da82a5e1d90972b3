// Runs inside vitest and jest. Node hands NODE_V8_COVERAGE to every child, even one that is given its own environment.
// The runner's workers must not start with it: the runner measures them, and V8 has only one set of counters.
import childProcess from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import threads from 'node:worker_threads';
import { packagePath } from '../../system/paths.ts';

interface Start {
  env?: unknown;
  execArgv?: string[] | undefined;
}

const OWN_WORKER = /[\\/](jest-worker|tinypool|vitest)[\\/](build|dist)[\\/]/;

const COUNTING = Symbol.for('heal.counting');

/** From now on, whatever a test starts writes V8's counts to the folder `v8` beside the events. The first call holds. */
export function countChildren(events: string): void {
  if (COUNTING in globalThis) return;
  Object.assign(globalThis, { [COUNTING]: true });
  const dumps = path.join(path.dirname(events), 'v8');
  process.env.NODE_V8_COVERAGE = dumps;
  const forWorker = <Options extends Start>(options: Options | undefined): Options => ({
    ...(options as Options),
    env: {
      ...(typeof options?.env === 'object' ? options.env : process.env),
      NODE_V8_COVERAGE: '',
      HEAL_V8_DUMPS: dumps,
    },
    execArgv: [...(options?.execArgv ?? []), '--require', packagePath('dist/in-test-worker.cjs')],
  });
  childProcess.fork = new Proxy(childProcess.fork, {
    apply: (fork, _, [file, ...rest]: [string, string[], Start?]) =>
      OWN_WORKER.test(String(file)) && Array.isArray(rest[0])
        ? fork(file, rest[0], forWorker(rest[1] as childProcess.ForkOptions))
        : (Reflect.apply(fork, childProcess, [file, ...rest]) as unknown),
  });
  threads.Worker = new Proxy(threads.Worker, {
    construct: (Worker, [file, options]: [string, threads.WorkerOptions?], target) =>
      Reflect.construct(Worker, [file, OWN_WORKER.test(String(file)) ? forWorker(options) : options], target) as object,
  });
  syncBuiltinESMExports();
}
