// From the lines of `go test -json` to events.
import path from 'node:path';
import type { ProcessResult } from '../../system/process.ts';
import type { ReportedError, RunEvent } from '../run-event.ts';
import { folderFinder, testsIn } from './declarations.ts';
import { failureIn } from './failure.ts';

interface Line {
  Action: string;
  Package?: string;
  Test?: string;
  Output?: string;
}

interface Progress {
  output: string;
  action?: string;
}

export interface PackageRun {
  importPath: string;
  folder: string;
  events: RunEvent[];
  /** The top-level test that ended the process, if one did. */
  fatal: string | undefined;
}

const STATUSES: Record<string, 'passed' | 'skipped' | undefined> = { pass: 'passed', skip: 'skipped' };

export function readTestJson(
  cwd: string,
  { stdout, stderr }: ProcessResult,
): { packages: PackageRun[]; buildErrors: RunEvent[] } {
  // The package itself has the empty name.
  const byPackage = new Map<string, Map<string, Progress>>();
  let built = stderr;
  for (const text of stdout.split('\n').filter((each) => /^\{.*\}$/.test(each))) {
    const { Action: action, Package: importPath, Test: test = '', Output: output = '' } = JSON.parse(text) as Line;
    if (importPath === undefined) {
      built += output;
      continue;
    }
    const tests = byPackage.get(importPath) ?? new Map<string, Progress>();
    const progress = tests.get(test) ?? { output: '' };
    byPackage.set(importPath, tests.set(test, progress));
    progress.output += output;
    if (/^(pass|fail|skip|pause|cont)$/.test(action)) progress.action = action;
    // A test that ends the process is given the process's verdict.
    if (test && /^(pass|fail)$/.test(action) && !/--- (PASS|FAIL): /.test(progress.output)) progress.action = 'died';
  }
  const folderOf = folderFinder(cwd);
  const buildErrors = buildErrorsIn(built, cwd);
  const packages = [...byPackage].map(([importPath, tests]) =>
    packageRun(importPath, folderOf(importPath), tests, buildErrors.length > 0 ? undefined : built),
  );
  return { packages, buildErrors };
}

/** `unexplained` is what the build printed, if no error was found in it. */
function packageRun(
  importPath: string,
  folder: string,
  tests: Map<string, Progress>,
  unexplained: string | undefined,
): PackageRun {
  const declared = testsIn(folder);
  const own = tests.get('') ?? { output: '' };
  const run: PackageRun = { importPath, folder, events: [], fatal: undefined };
  // Without a verdict on the package, the time limit ended it, and its running tests have not failed.
  const ran = [...tests].filter(
    ([name, { action }]) => name && action !== 'pause' && (own.action || (action ?? 'cont') !== 'cont'),
  );
  const failed = ran.filter(([, { action }]) => !STATUSES[action ?? '']);
  for (const [fullName, { action }] of ran) {
    const parts = fullName.split('/');
    const [top = ''] = parts;
    const status = STATUSES[action ?? ''] ?? 'failed';
    let error: ReportedError | undefined;
    if (status === 'failed') {
      // A subtest's panic is printed under its parent, and a parent's failure is that of its subtests.
      const isRelative = (other: string): boolean => `${other}/`.startsWith(`${fullName}/`) || other === top;
      const errors = failed.filter(([other]) => isRelative(other)).map(([, each]) => failureIn(each.output, folder));
      const ownError = failureIn(tests.get(fullName)?.output ?? '', folder);
      error = ownError.message.trim() ? ownError : (errors.find(({ message }) => message.trim()) ?? ownError);
      if (action !== 'fail') error = { ...failureIn(`${error.message}${own.output}`, folder), assertion: false };
      if (error.type === 'panic' || action !== 'fail') run.fatal ??= top;
    }
    const { file = '', line } = declared.get(top) ?? {};
    run.events.push({ kind: 'test', file, line, name: parts.at(-1) ?? '', suite: parts.slice(0, -1), status, error });
  }
  const isUnbuilt = /\[(build|setup) failed\]/.test(own.output);
  if (own.action === 'fail' && failed.length === 0 && (!isUnbuilt || unexplained !== undefined)) {
    const error = failureIn(`${isUnbuilt ? unexplained : ''}${own.output}`, folder);
    run.events.push({ kind: 'load_error', file: '', error });
  }
  return run;
}

/** One event for each file that the compiler or vet refused. */
function buildErrorsIn(output: string, cwd: string): RunEvent[] {
  const errors = new Map<string, ReportedError>();
  for (const [text, name = '', line] of output.matchAll(/^(?:vet: )?(\S+\.go):(\d+):\d+: .*(?:\n\t.*)*/gm)) {
    const file = path.resolve(cwd, name);
    const earlier = errors.get(file);
    if (earlier) earlier.message += `\n${text}`;
    else errors.set(file, { type: 'CompileError', message: text, frames: [{ file, line: Number(line) }] });
  }
  return [...errors].map(([file, error]) => ({ kind: 'load_error', file, error }));
}
