// insta panics in its own code, and says elsewhere which snapshot differed.
import path from 'node:path';
import type { ReportedError } from '../run-event.ts';

/** Undefined unless the test ended on a snapshot. `panic` is the last part of `output`. */
export function snapshotFailure(workspace: string, output: string, panic: string): ReportedError | undefined {
  const line = /^snapshot assertion (?:for|from) .* failed in line (\d+)$/m.exec(panic)?.[1];
  if (line === undefined) return undefined;
  const summary = output.slice(Math.max(0, output.lastIndexOf('Snapshot Summary')));
  const file = /^Source: (.+?)(?::\d+)?$/m.exec(summary)?.[1];
  const side = (mark: string): string =>
    [...summary.matchAll(/^[ \d]*│(.)(.*)$/gm)]
      .flatMap(([, own, text = '']) => (own === mark || own === ' ' ? text : []))
      .join('\n');
  const [expected, actual] = [side('-'), side('+')];
  // One that was never recorded holds no value to disagree with.
  const isUnwritten = /^\+new results$/m.test(summary) && !/^-old snapshot$/m.test(summary);
  return {
    message: `${panic.trim()}\n${isUnwritten ? 'The snapshot is not recorded yet.' : `-${expected}\n+${actual}`}`,
    frames: file ? [{ file: path.resolve(workspace, file), line: Number(line) }] : [],
    ...(!isUnwritten && { assertion: true, expected, actual }),
  };
}
