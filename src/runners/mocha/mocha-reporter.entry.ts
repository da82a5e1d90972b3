// A reporter is handed the loaded tests before they run, so it can also choose and shuffle them.
import { openReport } from '../events.ts';
import { reportError } from '../javascript/report-error.ts';
import type { ReportedError } from '../run-event.ts';

interface Runnable {
  type: 'test' | 'hook';
  title: string;
  file?: string;
  parent?: Suite;
  ctx?: { currentTest?: Runnable };
  /** Since mocha 2.4. */
  currentRetry?(): number;
}

interface Suite extends Pick<Runnable, 'title' | 'parent'> {
  root: boolean;
  tests: Runnable[];
  suites: Suite[];
  bail(stops: boolean): void;
}

interface MochaRunner {
  suite: Suite;
  on(event: string, listener: (test: Runnable, error?: unknown) => void): void;
}

const { orders, emit } = openReport();
/** Of the test that is being retried. mocha tells it since version 6. */
let firstError: ReportedError | undefined;
let random = orders.shuffleSeed ?? 0;

export default function Reporter(runner: MochaRunner): void {
  arrange(runner.suite);
  // For code that records which test runs it.
  for (const event of ['suite', 'test']) runner.on(event, (now) => Reflect.set(process, Symbol.for('heal.test'), now));
  runner.on('pass', (test) => report(test, 'passed'));
  runner.on('retry', (_, thrown) => (firstError ??= reportError(thrown)));
  runner.on('pending', (test) => report(test, 'skipped'));
  runner.on('fail', (failed, thrown) => {
    const error = { ...reportError(thrown), inHook: failed.type === 'hook' };
    const test = failed.type === 'test' ? failed : /^"\w+ each"/.test(failed.title) && failed.ctx?.currentTest;
    if (test) report(test, 'failed', error);
    else emit({ kind: 'load_error', file: failed.file ?? '', error });
  });
  runner.on('end', () => emit({ kind: 'end' }));
}

/** The files that .mocharc names are loaded whatever the command line says. */
function arrange(suite: Suite): void {
  const { files, names, bail = false } = orders;
  const isWanted = (test: Runnable): boolean =>
    (!files || files.includes(test.file ?? '')) &&
    (!names || [...titlesAround(test), test.title].some((title) => names.includes(title)));
  suite.bail(bail);
  suite.tests = shuffled(suite.tests.filter(isWanted));
  suite.suites = shuffled(suite.suites);
  suite.suites.forEach(arrange);
}

function shuffled<Item>(items: Item[]): Item[] {
  if (orders.shuffleSeed === undefined) return items;
  const keyed = items.map((item) => ({ item, key: (random = (Math.imul(random, 1_664_525) + 1_013_904_223) >>> 0) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

function titlesAround({ parent }: Pick<Runnable, 'parent'>): string[] {
  return parent && !parent.root ? [...titlesAround(parent), parent.title] : [];
}

function report(test: Runnable, status: 'passed' | 'failed' | 'skipped', error?: ReportedError): void {
  const identity = { file: test.file ?? '', name: test.title, suite: titlesAround(test) };
  emit({ kind: 'test', ...identity, status, error: firstError ?? error, retried: Boolean(test.currentRetry?.()) });
  firstError = undefined;
}
