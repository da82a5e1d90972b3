// From an error as a runner reported it to a category. The proof counts only `assertion` as a catch, and the heal
// loop repairs neither that nor `source-bug`, so what decides is who raised the error, and only then its wording.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { readTextOrEmpty, statIfPresent } from '../system/files.ts';
import { excerpt } from './output.ts';
import type { CodeLocation, Failure, FailureCategory, TestResult } from './result.ts';
import type { ReportedError, RunEvent } from './run-event.ts';
import type { Job } from './runner.ts';
import { onDisk, repoPathIn } from './tree.ts';

type Context = Pick<Job, 'tree' | 'cwd'> & { suite: Pick<Job['suite'], 'isTest'> };

/** What an engine says when code breaks, as opposed to an error that somebody wrote. */
const CRASH =
  /is not (a function|a constructor|defined|iterable)|Cannot (read|set|destructure) propert|Cannot convert undefined or null|before initialization|Maximum call stack size|Assignment to constant variable|Invalid (array|string) length|Cannot use 'in' operator|object (has no attribute|is not (callable|subscriptable))|unsupported operand type|index out of (range|bounds)|nil pointer dereference|attempt to \w+ (with overflow|by zero)/;

const WORDINGS: [FailureCategory, RegExp][] = [
  [
    'import',
    /Cannot find (module|package)|MODULE_NOT_FOUND|Failed to (load url|resolve (import|entry))|does not provide an export|Named export .* not found|ERR_(REQUIRE_ESM|UNSUPPORTED_DIR_IMPORT|PACKAGE_PATH_NOT_EXPORTED|UNKNOWN_FILE_EXTENSION)|Cannot use import statement|require is not defined|\b(ModuleNotFound|Import)Error|unresolved import|error\[E043[23]\]|no required module provides|cannot find module providing|is not in (std|GOROOT)|imported and not used|error TS230[57]|error: package \S+ does not exist|No such file or directory\n.*#include/,
  ],
  [
    'timeout',
    /\b(Test|Hook) timed out|Timeout of \d+ ?ms exceeded|Exceeded timeout of|Timeout - Async callback|Timeout \(?>\d|test timed out/,
  ],
  [
    'stale-selector',
    /Unable to find (an? (accessible )?element|a label|role)|TestingLibraryElementError|NoSuchElementException|strict mode violation|waiting for (locator|getBy|selector)/,
  ],
  ['setup', /ECONNREFUSED|EADDRINUSE|ENOTFOUND|EAI_AGAIN|[Cc]onnection ?[Rr]efused|fixture '.*' not found/],
];

/** No run writes one, so there is no value to disagree with. */
const UNWRITTEN_SNAPSHOT = /^Snapshot .* mismatched|New snapshot was not written/m;
const TYPE_ERROR = /^(Type|Reference|Syntax|Name|Attribute|Indentation|Compile|TypeCheck)Error$|error TS\d+/;
/** On the JVM these are names of packages too, and its runners give only the project's own frames. */
const DEPENDENCY = /(^|\/)(node_modules|site-packages|vendor|target)\/(?!.*\.(java|kt|groovy)$)/;

/** `file` is the repository path of the test, or of the file that did not load. */
export function describeFailure(context: Context, file: string, error: ReportedError, loading: boolean): Failure {
  const frames = ownFrames(context, error);
  const inTestCode = ({ file: other }: CodeLocation): boolean => other === file || context.suite.isTest(other);
  const [thrownAt] = frames;
  const origin = error.fromSource || (thrownAt && !inTestCode(thrownAt)) ? 'source' : 'test';
  const handWritten =
    thrownAt &&
    frames.every(inTestCode) &&
    isHandWrittenCheck(onDisk(context.tree, context.tree.root), thrownAt, error);
  const category = loading ? categoryOfLoadError(error) : categoryOf(error, origin, handWritten ?? false);
  const failure = {
    category,
    message: excerpt(error.message),
    line: frames.findLast((frame) => frame.file === file)?.line,
    expected: error.expected === undefined ? undefined : excerpt(error.expected),
    actual: error.actual === undefined ? undefined : excerpt(error.actual),
    errorType: error.type,
    thrownAt,
  };
  return Object.fromEntries(Object.entries(failure).filter(([, value]) => value !== undefined)) as unknown as Failure;
}

function categoryOf(error: ReportedError, origin: 'source' | 'test', handWritten: boolean): FailureCategory {
  if (error.timedOut) return 'timeout';
  if (lacksSnapshot(error)) return 'setup';
  if (error.assertion && origin === 'test' && !error.inHook) return wrapsCrash(error) ? 'source-bug' : 'assertion';
  return categoryByWording(error) ?? categoryByPlace(error, origin, handWritten);
}

function categoryByPlace(error: ReportedError, origin: 'source' | 'test', handWritten: boolean): FailureCategory {
  if (error.inHook) return 'setup';
  if (origin === 'source') return 'source-bug';
  if (handWritten) return 'assertion';
  return TYPE_ERROR.test(error.type ?? '') ? 'type' : 'setup';
}

function lacksSnapshot({ message, expected = '' }: ReportedError): boolean {
  return UNWRITTEN_SNAPSHOT.test(message) && /^(undefined)?$/.test(expected);
}

function categoryOfLoadError(error: ReportedError): FailureCategory {
  if (error.timedOut) return 'timeout';
  const isType = TYPE_ERROR.test(error.type ?? '') || TYPE_ERROR.test(error.message);
  return categoryByWording(error) ?? (isType ? 'type' : 'setup');
}

function categoryByWording({ type = '', message }: ReportedError): FailureCategory | undefined {
  return WORDINGS.find(([, wording]) => wording.test(`${type} ${message}`))?.[0];
}

/** `throws(f, RangeError)` fails as an assertion when `f` crashes, with the crash as its actual value. */
function wrapsCrash({ message, expected = '', actual = '' }: ReportedError): boolean {
  const observed = expected === '' ? `${actual}\n${message}` : `${actual}\n${message.replaceAll(expected, '')}`;
  // pytest quotes the pattern that it wanted.
  return CRASH.test(observed.replace(/^\s*(Expected r|R)egex: .*/m, '')) && !CRASH.test(expected);
}

/** `if (got !== want) throw new Error(…)` in a test is an assertion. */
function isHandWrittenCheck(root: string, { file, line }: CodeLocation, { type }: ReportedError): boolean {
  const lines = readTextOrEmpty(root, file)
    .split('\n')
    .slice(Math.max(0, line - 2), line);
  const throws = /\b(throw new Error|raise (Exception|RuntimeError))\b/.test(lines.at(-1) ?? '');
  return throws && /^(Error|Exception|RuntimeError)$/.test(type ?? '') && /\b(if|else)\b/.test(lines.join('\n'));
}

/** The frames that lie in the repository's own files, innermost first. */
function ownFrames({ tree, cwd }: Context, error: ReportedError): CodeLocation[] {
  return (error.frames ?? parseStack(error.stack ?? '')).flatMap(({ file, line }) => {
    const absolute = path.resolve(cwd, file);
    const repoPath = repoPathIn(tree, absolute);
    const isFile = [onDisk(tree, absolute), absolute].some((each) => statIfPresent(each)?.isFile());
    const isOwn = repoPath !== undefined && !DEPENDENCY.test(repoPath) && isFile;
    return isOwn ? [{ file: repoPath, line }] : [];
  });
}

function parseStack(stack: string): CodeLocation[] {
  return [...stack.matchAll(/^\s+at (?:async )?(?:.*? \()?(.+?)(?:\?[^:/]*)?:(\d+):\d+\)?(?: \{)?$/gm)].map(
    ([, file = '', line]) => ({
      file: file.startsWith('file:///') ? fileURLToPath(file) : file,
      line: Number(line),
    }),
  );
}

/** Retries stay on, so that the project's tests count as they do in its own run. But no failed attempt goes unrecorded. */
export function failedAttemptIn(
  job: Job,
  file: string,
  { status, retried, error }: Extract<RunEvent, { kind: 'test' }>,
): Pick<TestResult, 'failedAttempt'> {
  if (status !== 'passed' || !retried) return {};
  const failure = describeFailure(job, file, error ?? { message: '' }, false);
  const message = `It passed only on a retry. ${failure.message}`.trim();
  return { failedAttempt: { ...failure, message } };
}
