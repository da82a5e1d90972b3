// ava takes no reporter, and its TAP names no file. So its own command runs here, and its events are read as they come.
import os from 'node:os';
import path from 'node:path';
import { memoize } from '../../system/collections.ts';
import { openReport } from '../events.ts';
import { crashIn } from '../javascript/crash.ts';
import { importFile, launch } from '../javascript/launcher.ts';
import type { ReportedError } from '../run-event.ts';
import { type AvaError, errorOf } from './failure.ts';

interface StateChange {
  type: string;
  testFile?: string;
  title: string;
  skip?: boolean;
  todo?: boolean;
  err?: AvaError;
  chunk?: Uint8Array;
  period?: number;
  pendingTests?: Map<string, Set<string>>;
}

interface Emitter<Event> {
  on(name: string, listener: (event: Event) => void): void;
}

interface Api extends Emitter<{ status: Emitter<StateChange> }> {
  options: { concurrency: number };
  _cacheDir: string | null;
  run(this: Api, selection: object): Promise<unknown>;
}

interface FileState {
  /** Declared, and left out so far, as by `test.only`. */
  unselected: Set<string>;
  pending: Set<string>;
  stderr: string;
  isExplained: boolean;
}

const { orders, emit } = openReport();
const stateOf = memoize<string, FileState>(() => ({
  unselected: new Set(),
  pending: new Set(),
  stderr: '',
  isExplained: false,
}));

launch(async (folder) => {
  await believeInCi(folder);
  const { prototype } = (await importFile<{ default: { prototype: Api } }>(path.join(folder, 'lib/api.js'))).default;
  const { run } = prototype;
  prototype.run = async function (selection) {
    arrange(this);
    this.on('run', ({ status }) => status.on('stateChange', report));
    const status = await run.call(this, orders.files ? { files: [...orders.files] } : selection);
    // ava delivers its events a tick late.
    await new Promise(setImmediate);
    emit({ kind: 'end' });
    return status;
  };
});

/** Only in CI does ava write no new snapshot. It asks once, so the tests need not see the variable. */
async function believeInCi(folder: string): Promise<void> {
  const { CI } = process.env;
  process.env.CI = 'true';
  await importFile(path.join(folder, 'lib/is-ci.js'));
  if (CI === undefined) delete process.env.CI;
  else process.env.CI = CI;
}

function arrange(api: Api): void {
  api._cacheDir = path.dirname(orders.events);
  Object.assign(api.options, {
    failFast: orders.bail ?? false,
    updateSnapshots: false,
    cacheEnabled: false,
    parallelRuns: null,
    concurrency: api.options.concurrency || os.availableParallelism(),
    // A pattern has no escape for these. What it matches beyond the name is left out of the result.
    ...(orders.names && { match: orders.names.map((name) => name.replace(/^!|\\/g, '*')) }),
  });
}

function finish(file: string, name: string, status: 'passed' | 'failed' | 'skipped', error?: ReportedError): void {
  stateOf(file).pending.delete(name);
  emit({ kind: 'test', file, name, suite: [], status, error });
}

/** One cause for each file: what follows an error is its echo. */
function breakFile(file: string, error: ReportedError): void {
  if (!stateOf(file).isExplained) emit({ kind: 'load_error', file, error });
  stateOf(file).isExplained = true;
}

const HANDLERS: Record<string, (file: string, change: StateChange, state: FileState) => unknown> = {
  'declared-test': (_, { title }, { unselected }) => unselected.add(title),
  'selected-test'(file, { title, skip, todo }, { unselected, pending }) {
    unselected.delete(title);
    if (skip || todo) finish(file, title, 'skipped');
    else pending.add(title);
  },
  'test-passed': (file, { title }) => finish(file, title, 'passed'),
  'test-failed': (file, { title, err = {} }) => finish(file, title, 'failed', errorOf(err)),
  'hook-failed'(file, { title, err = {} }, { pending }) {
    const error = { ...errorOf(err), inHook: true };
    const test = [...pending].find((name) => title.endsWith(` for ${name}`));
    if (test === undefined) breakFile(file, error);
    else finish(file, test, 'failed', error);
  },
  timeout(_, { period, pendingTests = new Map<string, Set<string>>() }) {
    const error = { message: `Timed out: nothing happened for ${period} ms.`, timedOut: true };
    for (const [file, names] of pendingTests) {
      if (names.size === 0) breakFile(file, error);
      for (const name of names) finish(file, name, 'failed', error);
      stateOf(file).isExplained = true;
    }
  },
  'worker-stderr': (_, { chunk = [] }, state) =>
    (state.stderr = `${state.stderr}${Buffer.from(chunk).toString()}`.slice(-20_000)),
  'missing-ava-import'(file, _, state) {
    // A file that heal chose may be a helper, which ava itself would leave out.
    state.isExplained ||= orders.files !== undefined;
    breakFile(file, { message: 'The file does not import ava.' });
  },
  'process-exit': (file) => breakFile(file, { message: 'The tests called process.exit().' }),
  'worker-failed'(file, { err }, { stderr, isExplained }) {
    if (err) breakFile(file, errorOf(err));
    else if (!isExplained) emit(crashIn(file, stderr || 'The process of the tests ended early.'));
  },
  'worker-finished'(file, _, { unselected }) {
    for (const name of unselected) finish(file, name, 'skipped');
  },
};

function report(change: StateChange): void {
  const { type, testFile: file = '', err } = change;
  const handle = HANDLERS[type];
  if (handle) handle(file, change, stateOf(file));
  else if (err) breakFile(file, errorOf(err));
}
