// Node's own reporters give no file or line, count an empty file as a pass, and say only "test failed" of a bad import.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { openReport } from '../events.ts';
import { crashIn } from '../javascript/crash.ts';
import { reportError } from '../javascript/report-error.ts';
import type { ReportedError } from '../run-event.ts';

interface TestError extends Error {
  failureType?: string;
}

interface TestEvent {
  type: string;
  data: {
    name: string;
    nesting: number;
    file?: string;
    line?: number;
    message?: string;
    skip?: unknown;
    todo?: unknown;
    details?: { type?: string; error?: TestError };
  };
}

const { orders, emit } = openReport();
const stderrByFile = new Map<string, string>();
const parents: string[] = [];
/** The newest failure at each depth, to explain the failure of the test around it. */
const failures: ReportedError[] = [];

// eslint-disable-next-line require-yield -- Node wants a generator, and the events go to a file of their own.
export default async function* report(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  for await (const { type, data } of events) {
    const file = data.file ? path.resolve(data.file.replace(/^file:\/\/.*/, (url) => fileURLToPath(url))) : '';
    if (type === 'test:stderr') stderrByFile.set(file, `${stderrByFile.get(file) ?? ''}${data.message}`.slice(-20_000));
    else if (type === 'test:start') parents[data.nesting] = data.name;
    else if (type === 'test:pass' || type === 'test:fail') finish(file, data);
  }
  emit({ kind: 'end' });
}

function finish(file: string, { name, nesting, line, skip, todo, details }: TestEvent['data']): void {
  const failed = details?.error;
  if (nesting === 0 && path.resolve(name) === file) {
    if (failed) emit(crashIn(file, stderrByFile.get(file) ?? failed.message));
    return;
  }
  const error = failed && errorOf(failed, nesting);
  if (error) failures[nesting] = error;
  if (details?.type === 'suite') {
    if (error && failed?.failureType !== 'subtestsFailed') emit({ kind: 'load_error', file, error });
    return;
  }
  const status = skip || todo ? 'skipped' : error ? 'failed' : 'passed';
  emit({ kind: 'test', file, line, name, suite: parents.slice(0, nesting), status, error });
  if (status === 'failed' && orders.bail) process.exit(1);
}

function errorOf(error: TestError, nesting: number): ReportedError {
  const inner = error.failureType === 'subtestsFailed' ? failures[nesting + 1] : undefined;
  return (
    inner ?? {
      ...reportError(error.cause ?? error),
      timedOut: error.failureType === 'testTimeoutFailure' || /Promise resolution is still pending/.test(error.message),
      inHook: error.failureType === 'hookFailed',
    }
  );
}
