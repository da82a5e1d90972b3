// From the lines of `go test -json` to events.
import path from 'node:path';
import type { ProcessResult } from '../../system/process.ts';
import type { CodeLocation } from '../result.ts';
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
  isBuilt: (file: string) => boolean,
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
    packageRun(
      importPath,
      folderOf(importPath),
      testsIn(folderOf(importPath), isBuilt),
      tests,
      buildErrors.length > 0 ? undefined : built,
    ),
  );
  return { packages, buildErrors };
}

/** `unexplained` is what the build printed, if no error was found in it. */
function packageRun(
  importPath: string,
  folder: string,
  declared: Map<string, CodeLocation>,
  tests: Map<string, Progress>,
  unexplained: string | undefined,
): PackageRun {
  const own = tests.get('') ?? { output: '' };
  const run: PackageRun = { importPath, folder, events: [], fatal: undefined };
  const ran = [...tests].filter(([name, progress]) => name !== '' && hasEnded(progress, own));
  const failed = new Map(ran.filter(([, { action }]) => !STATUSES[action ?? '']));
  for (const [fullName, { action = '' }] of ran) {
    const parts = fullName.split('/');
    const [top = ''] = parts;
    const status = STATUSES[action] ?? 'failed';
    const error = failed.has(fullName) ? errorOf(fullName, failed, own, folder) : undefined;
    if (error && endsProcess(error, action)) run.fatal ??= top;
    const { file = '', line } = declared.get(top) ?? {};
    run.events.push({ kind: 'test', file, line, name: parts.at(-1) ?? '', suite: parts.slice(0, -1), status, error });
  }
  if (own.action === 'fail' && failed.size === 0) run.events.push(...failureOutsideTests(own, folder, unexplained));
  return run;
}

/** Without a verdict on the package, the time limit ended it, and its running tests have not failed. */
function hasEnded({ action = 'cont' }: Progress, ofPackage: Progress): boolean {
  return action !== 'pause' && (ofPackage.action !== undefined || action !== 'cont');
}

function endsProcess({ type }: ReportedError, action: string): boolean {
  return type === 'panic' || action !== 'fail';
}

/** A subtest's panic is printed under its parent, and a parent's failure is that of its subtests. */
function errorOf(fullName: string, failed: Map<string, Progress>, ofPackage: Progress, folder: string): ReportedError {
  const { output = '', action } = failed.get(fullName) ?? {};
  const isRelative = (other: string): boolean => other.startsWith(`${fullName}/`) || other === fullName.split('/')[0];
  const own = failureIn(output, folder);
  const relatives = [...failed]
    .filter(([other]) => isRelative(other))
    .map(([, each]) => failureIn(each.output, folder));
  const error = [own, ...relatives].find(({ message }) => message.trim()) ?? own;
  return action === 'fail' ? error : { ...failureIn(`${error.message}${ofPackage.output}`, folder), assertion: false };
}

/** A build that failed with errors in named files has been reported by those. */
function failureOutsideTests({ output }: Progress, folder: string, unexplained: string | undefined): RunEvent[] {
  const before = /\[(build|setup) failed\]/.test(output) ? unexplained : '';
  return before === undefined ? [] : [{ kind: 'load_error', file: '', error: failureIn(before + output, folder) }];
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
