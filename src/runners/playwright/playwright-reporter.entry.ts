import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { superviseGroup } from '../../system/process-groups.ts';
import { openReport } from '../events.ts';
import type { ReportedError } from '../run-event.ts';
import { type PlaywrightError, pageError } from './page-error.ts';

interface Suite {
  title: string;
  type?: string;
  parent?: Suite;
}

interface TestCase extends Suite {
  location: { file: string; line: number };
  expectedStatus: string;
  retries: number;
}

interface Result {
  status: 'passed' | 'failed' | 'timedOut' | 'skipped' | 'interrupted';
  retry: number;
  errors: PlaywrightError[];
}

const { emit } = openReport();
const firstErrors = new Map<TestCase, ReportedError>();

// Playwright gives the application a process group of its own, which would keep its port after heal ends a run.
let isStartingWatchdog = false;
subscribe('child_process', (message) => {
  const child = (message as { process: ChildProcess }).process;
  if (isStartingWatchdog) return;
  child.once('spawn', () => {
    isStartingWatchdog = true;
    if (child.pid) child.once('close', superviseGroup(child.pid));
    isStartingWatchdog = false;
  });
});

export default class Reporter {
  onTestEnd(test: TestCase, { status, retry, errors }: Result): void {
    const isExpected = status === test.expectedStatus;
    if (status === 'interrupted') return;
    const outcome = status === 'skipped' ? 'skipped' : isExpected ? 'passed' : 'failed';
    const error =
      firstErrors.get(test) ?? (outcome === 'failed' ? pageError(errors, status === 'timedOut') : undefined);
    if (error) firstErrors.set(test, error);
    if (outcome === 'failed' && retry < test.retries) return;
    const { file, line } = test.location;
    emit({
      kind: 'test',
      file,
      line,
      name: test.title,
      suite: titlesAround(test),
      status: outcome,
      error,
      retried: error !== undefined,
    });
  }

  onError(error: PlaywrightError): void {
    if (/No tests found|Testing stopped early/.test(error.message ?? '')) return;
    const importer = /imported from (\S+)|Require stack:\n- (\S+)/
      .exec(error.message ?? '')
      ?.slice(1)
      .find(Boolean);
    emit({ kind: 'load_error', file: importer ?? error.location?.file ?? '', error: pageError([error], false) });
  }

  onEnd(): void {
    emit({ kind: 'end' });
  }
}

/** The three outermost suites are the run, the browser and the file. */
function titlesAround({ parent }: Suite): string[] {
  return parent?.parent?.parent?.parent ? [...titlesAround(parent), parent.title] : [];
}
