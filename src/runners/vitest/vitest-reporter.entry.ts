// vitest's JSON has no expected or actual values, and calls a file that did not load zero failed tests.
import { openReport } from '../events.ts';
import { countChildren } from '../javascript/count-children.ts';
import { type ThrownValue, reportError } from '../javascript/report-error.ts';
import type { ReportedError } from '../run-event.ts';
import { type CoverageHolder, NEEDS_PROVIDER, scopesOf } from './coverage-scope.ts';

interface VitestError extends ThrownValue {
  stacks?: { file: string; line: number }[];
  VITEST_TEST_PATH?: string;
  cause?: VitestError;
}

interface Task {
  id: string;
  name: string;
  mode: string;
  /** It is expected to fail, and so is retried every time. */
  fails?: boolean;
  filepath?: string;
  file?: Task;
  suite?: Task;
  tasks?: Task[];
  location?: { line: number };
  result?: {
    state: string;
    duration?: number;
    retryCount?: number;
    errors?: VitestError[];
    hooks?: Record<string, string>;
  };
}

interface Settings {
  includeTaskLocation?: boolean;
  snapshotOptions: { updateSnapshot: string };
  bail?: number;
  browser?: { enabled?: boolean };
}

interface Vitest extends CoverageHolder {
  config: Settings & CoverageHolder['config'];
  projects: { config: Settings }[];
  state: { idMap: Map<string, Task>; getFiles(): Task[]; getUnhandledErrors(): VitestError[] };
}

const { orders, emit } = openReport();
const reported = new Set<string>();

export default class Reporter {
  private vitest: Vitest | undefined;

  onInit(vitest: Vitest): void {
    this.vitest = vitest;
    for (const { config } of [vitest, ...vitest.projects]) {
      config.snapshotOptions.updateSnapshot = 'none';
      config.includeTaskLocation = !orders.withoutLines;
      config.bail = orders.bail ? 1 : 0;
    }
    if (!orders.coverage) return;
    const isInBrowser = vitest.projects.some(({ config }) => config.browser?.enabled);
    if (isInBrowser && vitest.coverageProvider?.name === 'heal') throw new Error(NEEDS_PROVIDER);
    for (const scope of scopesOf(vitest)) emit({ kind: 'coverage_settings', ...scope });
    countChildren(orders.events);
  }

  onTaskUpdate(updates: [id: string][]): void {
    for (const [id] of updates) {
      const task = this.vitest?.state.idMap.get(id);
      if (task && !task.tasks && task.result?.duration !== undefined) reportTest(task);
    }
  }

  /** Its name up to vitest 2. */
  onFinished(): void {
    this.onTestRunEnd();
  }

  onTestRunEnd(): void {
    const state = this.vitest?.state;
    this.vitest = undefined;
    if (!state) return;
    state.getFiles().forEach(reportTask);
    for (const error of state.getUnhandledErrors()) {
      const own = errorOf(error);
      // "Failed to start forks worker" has its reason only there.
      if (error.cause?.message) own.message += `\n${error.cause.message}`;
      emit({ kind: 'load_error', file: error.VITEST_TEST_PATH ?? '', error: own });
    }
    emit({ kind: 'end' });
  }
}

function reportTask(task: Task): void {
  if (!task.tasks) return reportTest(task);
  const [thrown] = task.result?.errors ?? [];
  // vitest hides whatever a mock's factory throws, a failed import too, behind advice about hoisting.
  const error = (thrown?.message?.includes('error when mocking a module') && thrown.cause) || thrown;
  const isEmpty = /^No test (suite )?found in /.test(error?.message ?? '');
  if (error && !isEmpty) emit({ kind: 'load_error', file: fileOf(task), error: errorOf(error) });
  task.tasks.forEach(reportTask);
}

function reportTest(task: Task): void {
  if (reported.has(task.id)) return;
  reported.add(task.id);
  const { state, errors: [error, later] = [], hooks = {}, retryCount } = task.result ?? {};
  // A test that fails leaves things undone, which its `afterEach` may then object to.
  const inHook = Object.entries(hooks).some(([hook, at]) => at === 'run' && !(hook === 'afterEach' && later));
  const suite: string[] = [];
  for (let parent = task.suite; parent && parent.filepath === undefined; parent = parent.suite)
    suite.unshift(parent.name);
  emit({
    kind: 'test',
    file: fileOf(task),
    line: task.location?.line,
    name: task.name,
    // vitest 1 puts a nameless suite around everything.
    suite: suite.filter(Boolean),
    status: state === 'pass' ? 'passed' : state === 'fail' ? 'failed' : 'skipped',
    error: error && { ...errorOf(error), inHook },
    retried: Boolean(retryCount) && !task.fails,
  });
}

function fileOf(task: Task): string {
  return task.filepath ?? task.file?.filepath ?? '';
}

function errorOf(error: VitestError): ReportedError {
  const frames = error.stacks?.length ? error.stacks.map(({ file, line }) => ({ file, line })) : undefined;
  return { ...reportError(error, true), frames };
}
