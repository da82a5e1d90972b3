import path from 'node:path';
import { readTextOrEmpty, textOfLines } from '../../system/files.ts';
import { toRepoPath } from '../../system/paths.ts';
import type { ReportedError } from '../run-event.ts';
import type { Job } from '../runner.ts';
import { snapshotFailure } from './insta.ts';
import { testCodeIn } from './test-code.ts';
import { onDisk } from '../tree.ts';

const PANIC = /^thread '.*' (?:\(\d+\) )?panicked at (.+):(\d+):(\d+):\n/gm;
/** Before Rust 1.73 the message came first, in quotes. */
const OLD_PANIC = /^(thread '.*?' panicked at) '([^]*?)', (\S+:\d+:\d+)$/gm;
const COMPARISONS = [
  /^assertion `left == right` failed[^]*?\n {2}left: (.*)\n right: (.*)/m,
  /^assertion failed: `\(left == right\)`\n {2}left: `(.*)`,\n right: `(.*?)`(?:: |$)/m,
];
const LITERAL_FIRST = /^\w+!\(\s*(-?\d[\w.]*|"[^"]*"|true|false)\s*,\s*[A-Za-z_&*]/;

/** From what libtest kept of a failed test. Its paths start at the workspace. */
export async function failureIn({ tree, suite }: Job, workspace: string, printed: string): Promise<ReportedError> {
  const output = printed.replace(OLD_PANIC, '$1 $3:\n$2');
  const panic = [...output.matchAll(PANIC)].at(-1);
  const message = output.slice(panic?.index).replace(/^note: run with `RUST_BACKTRACE.*|^stack backtrace:[^]*/gm, '');
  const unexpected = /^\s*panic message: (.+)\n\s*expected substring: (.+)/m.exec(message);
  if (unexpected) return { type: 'panic', message, assertion: true, actual: unexpected[1], expected: unexpected[2] };
  if (/test did not panic as expected/.test(message)) return { message, assertion: true };
  // The test passed on an error with `?`.
  if (!panic) return { message, fromSource: true };
  const snapshot = snapshotFailure(workspace, output, message);
  if (snapshot) return snapshot;

  const [file, line, column] = [path.resolve(workspace, panic[1] ?? ''), Number(panic[2]), Number(panic[3])];
  const code = textOfLines(readTextOrEmpty(onDisk(tree, file)), [line, line + 2]).slice(column - 1);
  const inTest = suite.isTest(toRepoPath(tree.root, file) ?? '') || (await testCodeIn(onDisk(tree, file)))(line);
  // An unwrap that fails is the code's own error arriving, as an exception would elsewhere.
  const isCheck = inTest && !/^(unwrap|expect)\(/.test(code);
  const [, left, right] = COMPARISONS.map((each) => each.exec(message)).find(Boolean) ?? [];
  const [actual, expected] = LITERAL_FIRST.test(code) ? [right, left] : [left, right];
  return {
    type: 'panic',
    message,
    frames: [{ file, line }],
    assertion: isCheck,
    fromSource: !isCheck,
    actual,
    expected,
  };
}
